// What one tablet remembers for itself. Storage can be switched off or full, and play goes on without it.

export function recall(name, otherwise) {
  try {
    const stored = localStorage.getItem(`pigasus.1.${name}`);
    return stored === null ? otherwise : JSON.parse(stored);
  } catch (error) {
    return otherwise;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(`pigasus.1.${name}`, JSON.stringify(value));
  } catch (error) {
    // It is then only remembered until the page is closed.
  }
}
