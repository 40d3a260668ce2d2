"""Words that say nothing about a post's subject. The lists are model-written."""

FUNCTION_WORDS = frozenset(
    """
    a about above across after again against ago all almost along already also although always am
    among an and another any anybody anyone anything anyway anywhere are aren't around as at away
    back be because been before behind being below best better between both but by can can't cannot
    cant could couldn't did didn't didnt do does doesn't doesnt doing don't done dont down during
    each either else enough especially etc even ever every everybody everyone everything few for
    from further had hadn't has hasn't have haven't having he her here hers him his how however i
    i'd i'll i'm i've if im in instead into is isn't it it's its itself ive just least less let
    let's long many may maybe me might mine more most much must my myself neither never next no
    nobody none nor not nothing now of off often on once one ones only onto or other others our ours
    out over own per perhaps quite rather really same several shall she should shouldn't since so
    some somebody somehow someone something sometimes somewhere soon still such than that that's
    thats the their theirs them themselves then there there's these they they're thing things this
    those though through to too toward towards two under until up upon us very via vs was wasn't way
    ways we we're we've well were weren't what what's whats whatever when where whether which while
    who whom whose why will with within without won't would wouldn't yes yet you you're you've your
    yours
    el la los las un una del de en que por para con es se lo al como pero más mi su y o
    os um uma do da dos das em não com na no eu le les des du et est je ne pas pour dans qui une
    der die das und ist ich nicht ein eine mit den zu von wie im auf für
    """.split()
)

# How people ask for help, whatever it is that they need help with.
ASKING_WORDS = frozenset(
    """
    able actually advance advice agree appreciate appreciated ask asked asking bit boat came
    clarification clarify clear click clicked clicks come comes confused confuses confusing
    confusion curious dear definitely difficult exactly explain explained explanation feel feeling
    feels felt figure find finding follow found get gets getting give given gives giving go goes
    going gone good got great greatly guess guys happen happened happening happens hard hello help
    helpful helps hey hi hmm honestly hope hoping idea ideas interested interesting issue issues
    keep keeps kind kindly knew know knowing known knows like liked little look looked looking looks
    lost lot lots love made make makes making mean means meant need needed needs new nice ok okay
    please pls point possible pretty probably problem put question quick regards right said saw say
    saying says see seeing seem seemed seems seen sense sorry struggle struggled struggling stuck
    suggestion suggestions supposed sure take taken takes taking tell thank thanks think thinking
    thought thoughts times took totally tried tries trouble try trying unable unclear understand
    understanding understood unsure use used uses using want wanted wanting wants went wish wonder
    wondered wondering work worked working works
    问题 请问 老师 同学 大家 助教 谢谢 感谢 知道 明白 理解 不懂 不会 不到 没有 觉得 感觉 应该 需要
    可以 可能 能够 帮忙 帮助 求助 解释 告诉 请教 麻烦 时候 东西 意思 情况 原因 办法 有点 还是 好像
    清楚 不了 出来 看不懂 不太 不能 无法 怎么办 有没有 一下 一直 总是 到底 地方 部分 讲讲 指点 困惑
    疑问 有人 是不是 搞不清 搞不懂 不出 不上 不开 希望 想要 人 事 题 时 想 看 说 问 做 是 有 会 能
    要 用 懂 讲 请 到 来 去 让
    こと もの ところ とき 時 方 ため よう 質問 先生 皆さん 皆 みなさん 誰 何 意味 理解 説明 方法
    お願い 場合 部分 感じ 自分 人 今 理由 仕方 やり方 すみ 疑問 回 度 問題 教え 誰か 気
    """.split()
)

STOP_WORDS = FUNCTION_WORDS | ASKING_WORDS
