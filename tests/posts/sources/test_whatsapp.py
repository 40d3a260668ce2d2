import pytest

from emojikit import EmojikitError

OWN = "\u200e"
# 25 March 2024 at 21:14, as phones write it.
STAMPS = {
    "American": "3/25/24, 9:14\u202fPM - ",
    "American iPhone": "[3/25/24, 9:14:00\u202fPM] ",
    "British": "25/03/2024, 21:14 - ",
    "Indian": "25/03/24, 9:14 pm - ",
    "Mexican": "25/3/2024 9:14 p.\xa0m. - ",
    "Brazilian": "25/03/2024 21:14 - ",
    "Portuguese": "25/03/24, 9:14 da noite - ",
    "German": "25.03.24, 9:14 abends - ",
    "German iPhone": "[25.03.24, 21:14:00] ",
    "French": "25/03/2024 à 21:14 - ",
    "Canadian": "2024-03-25, 21 h 14 - ",
    "Dutch": "25-03-2024 21:14 - ",
    "Finnish": "25.3.2024 klo 21.14 - ",
    "Indonesian": "25/03/24 21.14 - ",
    "Turkish": "25.03.2024 ÖS 9:14 - ",
    "Bulgarian": "25.03.24 г., 21:14 ч. - ",
    "Hungarian": "2024. 03. 25. 21:14 - ",
    "Arabic": "٢٥\u200f/٣\u200f/٢٠٢٤، ٩:١٤ م - ",
    "Chinese": "2024/3/25 晚上9:14 - ",
    "Hong Kong iPhone": "[25/3/2024 下午9:14:00] ",
    "Korean": "2024. 3. 25. 오후 9:14 - ",
    "Thai": "25/3/67 21:14 - ",
    "Vietnamese": "21:14, 25/03/2024 - ",
    "copied from the web": "[9:14 PM, 3/25/2024] ",
    "old iPhone": "25/03/24 21:14:00: ",
}


@pytest.mark.parametrize("phone", STAMPS)
def test_a_chat_is_read_in_its_phones_date_format(read, save, phone):
    stamp = STAMPS[phone]
    chat = f'{stamp}Odile made the group "Flat: 2"\n{stamp}Odile 🌻: at 10:30: tea 🍵\n\nor not\n'

    posts, counts = read(save("chat.txt", chat))

    text = "at 10:30: tea 🍵\n\nor not"
    assert posts == [{"text": text, "author": "Odile 🌻", "created_at": "2024-03-25T21:14:00Z"}]
    assert counts.dropped == {"notice": 1}


@pytest.mark.parametrize(
    ("message", "result"),
    [
        ("<Media omitted>", "without text"),
        ("<Multimedia omitido>", "without text"),
        ("<メディアなし>", "without text"),
        ("<Без медиафайлов>\nlook 👀", "look 👀"),
        ("IMG-20240325-WA0001.jpg (ficheiro anexado)\nlook", "look"),
        ("notes.pdf (file attached)", "without text"),
        ("null", "without text"),
        ("location: https://maps.google.com/?q=50.9,6.9", "without text"),
        ("This message was deleted", "deleted"),
        (f"{OWN}Diese Nachricht wurde gelöscht.", "deleted"),
        ("This message was deleted by admin Odile", "deleted"),
        ("Missed video call", "notice"),
        ("Messages and calls are end-to-end encrypted. Tap to learn more.", "notice"),
        ("POLL:\nPizza?\nOPTION: yes 🍕 (2 votes)", "notice"),
        (f"{OWN}Bild weggelassen", "without text"),
        (f"look {OWN}<attached: 00000012-PHOTO-2024-03-25.jpg>", "look"),
        (f"notes.pdf • {OWN}3 pages {OWN}document omitted", "without text"),
        (f"{OWN}Odile hat die Gruppe „🏠“ erstellt.", "notice"),
        ("on my way <Se editó este mensaje.>", "on my way"),
        (f"on my way {OWN}<Bericht aangepast>", "on my way"),
        ("@\u2068Bram de Wit\u2069 and @4915112345678, come", "<user> and <user>, come"),
        ("<Arquivo de mídia oculto>", "without text"),
        ("<Medien ausgeschlossen>", "without text"),
        ("<Pominięto multimedia>", "without text"),
        ("<Video note omitted>", "without text"),
        ("<3", "<3"),
        ("<rolls eyes 🙄>", "<rolls eyes 🙄>"),
        ("<Insert joke here>", "<Insert joke here>"),
        ("<social media break>", "<social media break>"),
        ("<закатывает глаза>", "<закатывает глаза>"),
        ("that part was omitted", "that part was omitted"),
        ("see notes.pdf (page two)", "see notes.pdf (page two)"),
    ],
)
def test_what_whatsapp_wrote_is_told_from_what_people_wrote(read, save, message, result):
    chat = f"[25/03/2024, 21:14:00] ~\u202fOdile: hello\n[25/03/2024, 21:15:00] Bram: {message}\n"

    (first, *others), counts = read(save("_chat.txt", chat))

    assert first["author"] == "Odile"
    assert [*(post["text"] for post in others), *counts.dropped] == [result]


@pytest.mark.parametrize(
    ("stamps", "first"),
    [
        (["3/4/24, 21:14", "3/25/24, 21:14"], "2024-03-04T21:14"),
        (["3/4/24, 21:14", "25/4/24, 21:14"], "2024-04-03T21:14"),
        (["12/4/24, 21:14", "1/5/24, 21:14"], "2024-04-12T21:14"),  # the other way, time runs back
        (["24/03/05 21:14", "24/03/17 21:14", "24/04/01 21:14"], "2024-03-05T21:14"),
        (["24/03/05 21:14", "25/03/05 21:14", "26/03/05 21:14"], "2005-03-24T21:14"),
        (["3/4/24, 12:05 AM"], "2024-03-04T00:05"),
        (["03/04/2024, 21:14"], "2024-04-03T21:14"),
    ],
)
def test_the_chat_itself_settles_whether_days_come_first(read, save, stamps, first):
    chat = "".join(f"{stamp} - Bram: hello\n" for stamp in stamps)
    assert read(save("chat.txt", chat))[0][0]["created_at"] == f"{first}:00Z"


def test_a_chat_that_cannot_settle_it_asks(read, save):
    chat = save("chat.txt", "3/4/24, 21:14 - Bram: hello\n")
    with pytest.raises(EmojikitError, match="--date-order"):
        read(chat)
    assert read(chat, date_order="dmy")[0][0]["created_at"] == "2024-04-03T21:14:00Z"


def test_a_date_in_the_persian_calendar_is_counted_as_unread(read, save):
    [post], counts = read(save("chat.txt", "1403/1/6, 21:14 - Bram: hello\n"))
    assert ("created_at" in post, counts.undated) == (False, 1)


def test_files_that_were_sent_in_a_chat_are_not_read(read, pack):
    export = {
        "_chat.txt": "[25/03/2024, 21:14:00] Bram: hello\n",
        "00000002-PHOTO.jpg": "",
        "00000003-notes.txt": "not a post",
    }
    assert [post["text"] for post in read(pack(export))[0]] == ["hello"]
