"""The OpenMoji that a family can browse without typing a word, sorted as a child would sort them."""

from dataclasses import dataclass

from pigasus.words import Text, tr_in


@dataclass(frozen=True, slots=True)
class Group:
    """Pictures of one kind. The first stands for the group."""

    id: str
    names: Text
    emoji: str
    """With spaces between them."""


ANIMALS = Group(
    "animals",
    tr_in("pictures", "Animals"),
    """🐕 🐈 🐎 🐄 🐖 🐑 🐐 🐇 🐁 🐀 🐹 🐩 🐂 🐃 🐏 🫏 🦌 🫎 🐗 🦊 🐺 🐻 🐼 🐨 🦡 🦔 🦫 🦦 🦨 🦝
    🦥 🦇 🐿 🦁 🐅 🐆 🦓 🦒 🐘 🦣 🦏 🦛 🦬 🐪 🐫 🦙 🦘 🐒 🦍 🦧 🐓 🐔 🐤 🐣 🦃 🦆 🪿 🦢 🐦 🕊
    🦅 🦉 🦜 🦚 🦩 🐧 🦤 🐸 🐊 🐢 🦎 🐍 🦕 🦖 🐋 🐳 🐬 🦭 🐟 🐠 🐡 🦈 🐙 🦑 🪼 🦀 🦞 🦐 🦪 🐚
    🪸 🐌 🦋 🐛 🐜 🐝 🪲 🐞 🦗 🕷 🦂 🦟 🪰 🪱 🦠 🐾 🪶 🪽 🪺 🕸 🦄 🐉""",
)

FLAGS = Group("flags", tr_in("pictures", "Flags"), "🇺🇳")
"""The countries' flags need no list: each is a pair of letters."""

GROUPS = (
    Group(
        "vehicles",
        tr_in("pictures", "Vehicles"),
        """🚌 🚗 🚕 🚙 🛻 🚐 🚎 🚑 🚒 🚓 🚚 🚛 🚜 🏎 🏍 🛵 🛺 🚲 🛴 🛹 🛼 🦽 🦼 🛷 🚂 🚃 🚄 🚆 🚇 🚈
        🚋 🚝 🚞 🚟 🚠 🚡 ⛵ 🛶 🚤 🛥 ⛴ 🛳 🚢 ✈ 🛩 🛫 🚁 🪂 🚀 🛰 🛸 🛞 ⚓ 🛟 ⛽ 🚨 🚦 🛑 🚧 🚏
        🛣 🛤 💺""",
    ),
    Group(
        "food",
        tr_in("pictures", "Food and drink"),
        """🍎 🍏 🍐 🍊 🍋 🍌 🍉 🍇 🍓 🫐 🍈 🍒 🍑 🥭 🍍 🥥 🥝 🍅 🫒 🥑 🍆 🥔 🥕 🌽 🌶 🫑 🥒 🥬 🥦 🧄
        🧅 🥜 🫘 🌰 🫚 🫛 🍠 🍞 🥐 🥖 🫓 🥨 🥯 🥞 🧇 🧀 🧈 🥚 🍳 🍖 🍗 🥩 🥓 🍔 🍟 🍕 🌭 🥪 🌮 🌯
        🥙 🧆 🥘 🍲 🫕 🥣 🥗 🍿 🧂 🥫 🍚 🍛 🍜 🍝 🍣 🥟 🍦 🍨 🍩 🍪 🎂 🍰 🧁 🥧 🍫 🍬 🍭 🍮 🍯 🍼
        🥛 ☕ 🫖 🍵 🧃 🥤 🧊 🍽 🍴 🥄 🥢 🫙""",
    ),
    Group(
        "nature",
        tr_in("pictures", "Plants, sky and weather"),
        """🌳 🌲 🌴 🌵 🌱 🪴 🌾 🌿 ☘ 🍀 🍁 🍂 🍃 🍄 💐 🌸 🪷 🌹 🌺 🌻 🌼 🌷 🪻 🪨 🪵 ☀ 🌤 ⛅ ☁ 🌦
        🌧 ⛈ 🌨 🌩 🌪 🌫 🌬 💨 🌈 ☔ ⚡ ❄ ⛄ 🔥 💧 💦 🌊 🫧 🌡 🌙 🌑 🌓 🌕 ⭐ ✨ 🌠 ☄ 🪐 🌌 🌍
        🌎 🌏""",
    ),
    ANIMALS,
    Group(
        "places",
        tr_in("pictures", "Places"),
        """🏠 🏡 🏘 🛖 ⛺ 🏢 🏣 🏥 🏦 🏨 🏪 🏫 🏬 🏭 🏗 🏟 🏛 🏯 🏰 🗼 🗽 ⛪ 🕌 🛕 🕍 ⛩ ⛲ 🚉 🏙 🌃
        🌅 🌇 🌉 ⛰ 🏔 🌋 🗻 🏕 🏖 🏜 🏝 🏞 🎠 🛝 🎡 🎢 🎪 🗿 🗺 🧭""",
    ),
    Group(
        "people",
        tr_in("pictures", "People and the body"),
        """🧒 👶 👦 👧 🧑 👨 👩 🧓 👴 👵 👪 👥 👤 🧑‍⚕️ 🧑‍🏫 🧑‍🌾 🧑‍🍳 🧑‍🔧 🧑‍🔬 🧑‍💻
        🧑‍🎤 🧑‍🎨 🧑‍✈️ 🧑‍🚀 🧑‍🚒 👮 🕵 💂 👷 🤴 👸 🎅 🦸 🧙 🧚 🧛 🧜 🧝 🚶 🧍 🏃 💃 🧗
        🧘 🛀 🛌 🗣 👁 👀 👂 👃 👄 👅 🦷 🦴 🧠 🫀 🫁 💪 🦵 🦶 👣 ✋ 👋 👌 ✌ ☝ 👍 👎 👏 🤝 ✍""",
    ),
    Group(
        "feelings",
        tr_in("pictures", "Feelings"),
        """😀 🙂 😁 😂 😉 😊 😇 🥰 😍 🤩 😋 😜 🤗 🤫 🤔 😐 🙄 😬 😌 😴 🥱 😷 🤒 🤕 🤢 🤧 🥵 🥶 🥳 😎
        🤓 😕 😟 🙁 😮 😳 🥺 😨 😢 😭 😱 😞 😤 😠 😡 🤡 👻 👽 🤖 ❤ 💔 💤 💬 💭""",
    ),
    Group(
        "play",
        tr_in("pictures", "Sport, toys and music"),
        """⚽ 🏀 🏐 🏈 ⚾ 🎾 🥏 🎳 🏏 🏑 🏒 🏓 🏸 🥊 🥋 🥅 ⛳ ⛸ 🎣 🤿 🎿 🥌 🏹 🏇 ⛷ 🏂 🏄 🚣 🏊 🏋
        🚴 🤸 🤹 🏆 🥇 🏁 🎯 🪀 🪁 🎮 🎲 🧩 🧸 🪆 ♟ 🃏 🪄 🎈 🎉 🎁 🎃 🎄 🎆 🎭 🎨 🎵 🎼 🎤 🎧 🎹
        🎸 🎻 🪕 🎺 🎷 🪈 🪗 🥁 🪘 🪇 🔔""",
    ),
    Group(
        "clothes",
        tr_in("pictures", "Clothes"),
        """👕 👖 🩳 👗 👚 👔 🧥 🥼 🦺 👘 🥻 🩱 🩲 🧣 🧤 🧦 👞 👟 🥾 🥿 👠 👡 🩴 🩰 👢 👑 👒 🎩 🎓 🧢
        ⛑ 👓 🕶 🥽 🎒 👜 👛 💼 🧳 ☂ 🎀 💍 💎 ⌚""",
    ),
    Group(
        "things",
        tr_in("pictures", "At home and at school"),
        """🪑 🛋 🛏 🚪 🪟 🪞 🚽 🚿 🛁 🧼 🪥 🪮 🧽 🧹 🧺 🧻 🪣 🗑 🛒 🔑 🔒 💡 🔦 🕯 🔋 🔌 ⏰ ⏳ 📱 ☎
        💻 🖨 ⌨ 📺 📻 📷 🎥 🔊 🔇 📣 📖 📚 📓 📰 📄 ✉ 📦 📫 ✏ 🖊 🖌 🖍 📅 📌 📎 📏 📐 ✂ 🧮 🔍
        🔬 🔭 🧪 🧲 ⚖ 🔨 🪓 ⛏ 🔧 🪛 🪚 🔩 ⚙ 🧰 🪜 ⛓ 🧱 🧯 🧵 🧶 🪡 🩹 🩺 💉 💊 🪙 💶 💰""",
    ),
    Group(
        "signs",
        tr_in("pictures", "Colours, numbers and signs"),
        """🔴 🟠 🟡 🟢 🔵 🟣 🟤 ⚫ ⚪ 🟥 🟧 🟨 🟩 🟦 🟪 🟫 ⬛ ⬜ 🔶 🔷 🔺 🔻 0️⃣ 1️⃣ 2️⃣ 3️⃣
        4️⃣ 5️⃣ 6️⃣ 7️⃣ 8️⃣ 9️⃣ 🔟 💯 🔢 🔤 🔠 ➕ ➖ ✖ ➗ 🟰 ♾ ⬆ ➡ ⬇ ⬅ ↕
        ↔ 🔄 ⏩ ✅ ❌ ❓ ❗ ⚠ ⛔ 🚫 🚸 ♿ ♻ 💥 🌀 🕐 🕒 🕕 🕘 🕛""",
    ),
    FLAGS,
)
