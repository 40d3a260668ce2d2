"""Hide each Chinese or Japanese word that its segmenter does not know as an ordinary one.

A name that the segmenter lacks comes out as an unknown word, or falls into single characters. So
a doubtful piece is shown only while it stands alone.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from itertools import groupby
from typing import NamedTuple

from emojikit.forum.quoting.spaced import HIDDEN
from emojikit.text.scripts import CJK, HAN, KANA
from emojikit.text.segmenters import mecab, simplifier

_RUN = re.compile(f"[{CJK}]+")
_HAS_KANA = re.compile(f"[{KANA}]").search
_IS_PIECE = re.compile(f"[{HAN}]|[\u30a1-\u30fc]{{1,3}}").fullmatch
_IS_KANA = re.compile(f"[{KANA}]{{2,4}}").fullmatch
_PARTS_OF_NAMES = "名詞", "記号", "接尾辞", "接頭辞"
_PARTICLES = frozenset(["", *"的了是在也和说吧吗啊呢都就不"])
_TITLES = tuple("同学 同學 老师 老師 教授 先生 助教 さん くん ちゃん 君 先輩".split())

# Model-labelled. Characters that are words by themselves, and are seldom in a name:
_GRAMMAR = frozenset(
    "的了我是在你都不人有好也就和这要说啊到会吧来他很还看上能去一多给为被个吗想没太又让最对中着"
    "做与用把得过点吃再里走们等那更后啦而下才呢但她话请从出快打谁真买只地可跟带比将前当完它并问"
    "事哦像每以该送号写叫却别呀么转听玩找已见哪第拿先您跑难挺越住所如者某帮由分求或嘛回放因死哭"
    "搞变及讲怕条两靠累懂选些次且读错题课算几各此啥哈嗯呵哇之其年月日种位份篇页句睡掉够拍开起傻妈手脸"
)
_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏"
    "苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵"
    "万覃武钱戴严莫孔向常汤康易乔赖文"
)
# Everyday words that jieba's dictionary lacks, or calls names:
_EVERYDAY = frozenset(
    """
    谢谢 谢谢你们 谢谢您 多谢 明白 祝福 祝贺 祝你们 祝您 啊啊啊 宝宝 宝贝 明星 阳光 科普 博文 博客
    太棒了 真是太 令人 阿姨 师傅 老公 小姐 小姐姐 帅哥 拜托 道德 文明 智慧 康复 公正 顾客 原谅 友谊
    荣誉 权威 修正 矫正 许可 范畴 封锁 言语 过敏 段时间 段子 小学生 青少年 师生 师兄 师姐 博士生
    今天上午 今天下午 刚刚开始 维生素 幼儿园 巧克力 安静 安全感 英雄 微博
    中国 美国 日本 英国 东西 美丽 太阳 中文 英语 英文 上班 下午 上线 城市
    普通 哥哥 长大 聊天 立马 拜拜 妈妈 爸爸 姐姐 弟弟 妹妹 爷爷 奶奶
    """.split()
)


class _Doubt(Enum):
    NONE = auto()
    PIECE = auto()
    SURNAME = auto()  # takes the next word with it
    NAME = auto()


class _Word(NamedTuple):
    text: str
    doubt: _Doubt


def hide_unspaced(text: str, reading: str = "") -> str:
    if text.isascii():
        return text
    judge = _japanese if _HAS_KANA(text) else _chinese
    return _RUN.sub(lambda run: "".join(_shown(list(judge(run[0])), reading)), text)


def _shown(words: list[_Word], reading: str) -> Iterator[str]:
    edge = [_Word("", _Doubt.NONE)]
    neighbours = zip(edge + words, words, words[1:] + edge, strict=False)
    for may_name, group in groupby(neighbours, key=lambda three: _may_name(*three)):
        span = "".join(word.text for _, word, _ in group)
        is_ordinary = span in _EVERYDAY or (len(span) > 1 and span in reading)
        yield HIDDEN if may_name and not is_ordinary else span


def _may_name(before: _Word, word: _Word, after: _Word) -> bool:
    if word.doubt is _Doubt.NAME or (after.text in _TITLES and len(word.text) > 1):
        return True
    if before.doubt is _Doubt.SURNAME and len(word.text) <= 2 and word.text not in _PARTICLES:
        return True
    is_alone = before.doubt is after.doubt is _Doubt.NONE and after.text not in _TITLES
    if word.doubt is _Doubt.SURNAME:
        return not is_alone or after.text not in _PARTICLES
    return word.doubt is _Doubt.PIECE and not is_alone


def _chinese(run: str) -> Iterator[_Word]:
    import rjieba

    simplified, start = simplifier()(run), 0  # as jieba's dictionary is
    # Without its HMM, jieba gives only the words of its dictionary, and single characters.
    for word, tag in rjieba.tag(simplified if len(simplified) == len(run) else run, False):
        if word in _GRAMMAR or word in _EVERYDAY or len(word) > 3:
            doubt = _Doubt.NONE
        elif len(word) == 1:
            doubt = _Doubt.SURNAME if word in _SURNAMES else _Doubt.PIECE
        else:  # it takes many a name for a place, or for some other proper noun
            is_short = len(word) == 2 or word[0] in _SURNAMES
            is_name = tag.startswith("nr") or (tag in ("ns", "nz") and is_short)
            is_pet_name = tag in ("z", "n") and word == 2 * word[0]  # 婷婷, but not 看看
            doubt = _Doubt.NAME if is_name or is_pet_name else _Doubt.NONE
        yield _Word(run[start : (start := start + len(word))], doubt)


def _japanese(run: str) -> Iterator[_Word]:
    doubt = _Doubt.NONE
    # Read out at once: the tagger's next call overwrites its tokens.
    tokens = [(each.surface, each.is_unk, each.feature_raw.split(",")) for each in mecab("")(run)]
    for word, is_unknown, (part, sort, use, detail, *_) in tokens:
        is_piece = _IS_PIECE(word) and part in _PARTS_OF_NAMES and use != "副詞可能"
        is_proper = sort == "固有名詞" and detail != "国"  # many surnames are places
        if is_unknown or is_proper or (part == "名詞" and _IS_KANA(word) and _is_a_name_too(word)):
            doubt = _Doubt.NAME
        elif is_piece or (part == "名詞" and doubt is _Doubt.NAME and word not in _TITLES):
            doubt = _Doubt.PIECE
        else:
            doubt = _Doubt.NONE
        yield _Word(word, doubt)


@cache
def _is_a_name_too(word: str) -> bool:
    """By an entry of the dictionary, which has more fields than MeCab's own guesses do."""
    return bool(
        re.search(rf"(?m)^{word}\t名詞,固有名詞,人名,[名姓],.,.,", mecab("").nbest(word, 10))
    )
