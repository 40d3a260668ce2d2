"""What WhatsApp itself writes into a chat, in the languages of its phones.

Most of it is known by its form, in any language. Words are listed only where there is no form.
"""

import re
from typing import Literal

from emojikit.posts.record import DropReason

_EDITED = (
    "edited|editó|editad|modifi|bearbeitet|bewerkt|diedit|düzenlendi|edytowan|redigera|изменен"
    "|отредакт|تعديل|נערכה|एडिट|编辑|編輯|編集|수정|แก้ไข|chỉnh sửa"
)
_OMITTED = (
    r"omitted|omitid[oa]|ocultad[oa]|omise?|absente?|omess[oa]|weggelassen|ausgelassen|weggelaten"
    r"|tidak disertakan|dahil edilmedi|отсутствует|пропущен\w*|pominięt\w+|הושמט\w*|已略去|已忽略"
    r"|含まれていません|생략됨"
)
_MEDIA = (
    r"image[mn]?|immagine|photo|foto|v[ií]d[eé]o|[aá]udio|sticker|figurinha|GIF|document[oe]?|Bild"
    r"|Dokument|afbeelding|Contact card|Kontaktkarte"
)
# Android's <Media omitted> has the form of an aside such as <rolls eyes>, so its words must tell.
_LEFT_OUT = (
    r"\b(?:multi)?m[eéèií]di[aeouyá]|medya|vedlegg|revelado|phương tiện|мед[иії][ајя]|πολυμέσ|وسائط"
    "|رسانه|میڈیا|מדיה|मीडिया|মিডিয়া|મીડિયા|ਮੀਡੀਆ|மீடியா|మీడియా|ಮಾಧ್ಯಮ|മീഡിയ|สื่อ|媒体|媒體|メディア|미디어"
)
_ATTACHED = (
    "file attached|archivo adjunto|arquivo anexado|ficheiro anexado|fichier joint|Datei angehängt"
    "|file allegato|bestand bijgevoegd|file terlampir|dosya ekli|файл добавлен|الملف مرفق"
)
_FORMS = (
    rf"\A\u200f?<(?![a-z])(?=[^<>\n]*(?i:{_LEFT_OUT}|{_OMITTED}))[^<>\n]{{4,60}}>$",
    r"\A\u200e*[A-Z]{3}-\d{8}-WA\d+\.\w* [(<].*",  # IMG-20240325-WA0001.jpg (file attached)
    rf"\A.*\.\w{{2,5}} \((?:{_ATTACHED})\)$",
    r"\A.*\.\w{2,5}\u2069? (?:• .*)?\u200e.*",  # notes.pdf • 3 pages document omitted
    r"\u200e+<[^<>\n]+>|\A<\w+: \S+\.\w+>",  # <attached: 00000012-PHOTO.jpg>
    rf"\u200e[^\u200e\n]{{0,30}}(?:{_OMITTED})$",
    rf"\A(?:{_MEDIA}) (?:{_OMITTED})\Z",
    rf"\s<[^<>\n]{{0,30}}(?:{_EDITED})[^<>\n]{{0,20}}>\Z",
    r"\A[^\n:]{2,20}: https://maps\.google\.com/\?q=\S+\Z",
)
_PLACEHOLDER = "(?m)" + "|".join(_FORMS)
_ATTACHMENT = re.compile(r"\.\w{2,5} \(")
_DELETED = """
    this message was deleted|you deleted this message|message deleted
    se eliminó este mensaje|eliminaste este mensaje|este mensaje fue eliminado
    mensagem apagada|esta mensagem foi apagada|você apagou esta mensagem|apagou esta mensagem
    ce message a été supprimé|vous avez supprimé ce message
    diese nachricht wurde gelöscht|du hast diese nachricht gelöscht
    questo messaggio è stato eliminato|hai eliminato questo messaggio
    dit bericht is verwijderd|je hebt dit bericht verwijderd|u hebt dit bericht verwijderd
    pesan ini telah dihapus|pesan ini dihapus
    anda menghapus pesan ini|anda telah menghapus pesan ini
    bu mesaj silindi|bu mesajı sildiniz|bu mesajı sildin
    ta wiadomość została usunięta|usunięto tę wiadomość
    данное сообщение удалено|это сообщение удалено
    вы удалили данное сообщение|вы удалили это сообщение
    تم حذف هذه الرسالة|لقد حذفت هذه الرسالة|حذفت هذه الرسالة|הודעה זו נמחקה|מחקת את ההודעה הזו
    यह मैसेज डिलीट कर दिया गया है|आपने यह मैसेज डिलीट कर दिया है|ข้อความนี้ถูกลบแล้ว|คุณลบข้อความนี้แล้ว
    此消息已删除|此消息已被删除|你删除了此消息|此訊息已刪除|你已刪除此訊息|このメッセージは削除されました
    このメッセージを削除しました|삭제된 메시지입니다|이 메시지를 삭제했습니다|tin nhắn này đã bị xóa
"""
_NOTICES = """
    missed voice call|missed video call|missed group voice call|missed group video call
    live location shared|waiting for this message|llamada perdida|videollamada perdida
    ubicación en tiempo real compartida|esperando este mensaje|chamada de voz perdida
    chamada de vídeo perdida|aguardando esta mensagem|aguardando mensagem|appel vocal manqué
    appel vidéo manqué|verpasster sprachanruf|verpasster videoanruf|live-standort wird geteilt
    chiamata vocale persa|videochiamata persa|gemiste spraakoproep|gemiste video-oproep
    panggilan suara tak terjawab|panggilan video tak terjawab|cevapsız sesli arama
    cevapsız görüntülü arama|пропущенный аудиозвонок|пропущенный видеозвонок
    مكالمة صوتية فائتة|مكالمة فيديو فائتة
"""
_REASONS: dict[str, DropReason] = {
    "": "without text",
    "null": "without text",  # a call, or a picture that could be viewed once
    **dict.fromkeys(re.split(r"\||\n +", _DELETED.strip()), "deleted"),
    **dict.fromkeys(re.split(r"\||\n +", _NOTICES.strip()), "notice"),
}
_POLL = re.compile(r"\w+ ?:\n.*\n\u200e?\w+ ?: .*\(\d+\s\w+\)$", re.MULTILINE)
_LONG_NOTICES = (
    "Messages and calls are end-to-end encrypted.",
    "Messages to this group are now secured",
    "Messages to this chat and calls are now secured",
    "Waiting for this message.",
)
_ENGLISH = re.compile("end-to-end encrypt|(?:Media|image|video|audio|sticker) omitted")
_NOT_ENGLISH = re.compile(
    "omitid[oa]>|extremo a extremo|ponta a ponta|bout en bout|Ende-zu-Ende|uçtan uca|сквозн|端到端"
)

_MORNING = (
    r"\ba\.?\s?m\b|\bvorm|morgens|manhã|madrugada|mañana|matin|\bf\.?m\b|öö|\bsa\b|\bpg\b|pagi|\bص\b"
    r"|π\.?μ|上午|凌晨|清晨|早上|午前|오전|새벽|पूर्वाह्न|सुबह|ก่อนเที่ยง|לפנה|\bдп\b|morning"
)
_AFTERNOON = (
    r"\bp\.?\s?m\b|nachm|mittags|abends|tarde|noite|noche|soir|\be\.?m\b|ös|\bch\b|\bptg\b|siang|sore"
    r"|malam|\bم\b|μ\.?μ|中午|下午|傍晚|晚上|午後|오후|अपराह्न|दोपहर|शाम|หลังเที่ยง|אחה|\bпп\b|noon|evening"
)
_NIGHT = "nacht|night|रात|半夜"


def language_of(chat: str) -> Literal["English", "other"] | None:
    """The phone's language. Nearly every chat opens with a notice that it is encrypted."""
    return "English" if _ENGLISH.search(chat) else "other" if _NOT_ENGLISH.search(chat) else None


def is_east_asian(words: str) -> bool:
    return any(letter >= "\u3040" for letter in words)


def hour_of_day(hour: int, words: str) -> int:
    """From the hour on the phone's clock, and the words around the time."""
    words = words.lower()
    if re.search(_MORNING, words):
        return hour % 12
    if re.search(_AFTERNOON, words):
        return hour % 12 + 12
    return hour % 12 + (12 if hour % 12 > 6 else 0) if re.search(_NIGHT, words) else hour


def without_placeholders(message: str) -> str:
    """What stands for a picture, a file or an edit goes. A caption stays."""
    is_marked = ">" in message or "\u200e" in message or "/?q=" in message
    if is_marked or _ATTACHMENT.search(message) or (len(message) < 30 and message.count(" ") == 1):
        return re.sub(_PLACEHOLDER, "", message)
    return message


def drop_reason(text: str) -> DropReason | None:
    if text.startswith(_LONG_NOTICES) or ("\n" in text and _POLL.match(text)):
        return "notice"
    if text.startswith("This message was deleted by admin"):
        return "deleted"
    return _REASONS.get(text.rstrip(".。").lower() or text) if len(text) < 50 else None
