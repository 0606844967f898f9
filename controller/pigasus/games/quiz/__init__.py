"""The quiz: the table asks about a card and a trait, and chips answer yes or no. See docs/quiz.md."""
