"""Words that are common in English posts and rare in other languages'. Model-labelled."""

ENGLISH_WORDS = frozenset(
    """
    about actually after again agree all alone always am amazing and angry any anyone are asleep
    at awesome awful aww babe baby back bad be beautiful because bed been before best better big
    birthday bless bored both boy boys bro broke broken but call can can't cant cold come congrats
    cool could crazy cried cry crying cute dad damn day dead did didn't does doing don't done dont
    dude dying easter enjoy enough even ever every everyone exactly excited facts feel feeling
    fine first food for free friend friends from fuck fucking fun funny game get girl give glad
    god going gone gonna good goodnight got great guess guy guys happy hard has hate have he he's
    heart hell hello help her here hey him his home hope hot how hungry hurt hurts i i'll i'm i've
    idk if im is it it's its just keep know last late let life like literally lmao lmfao lol
    lonely look looks lord lost love lovely luck mad make maybe miss mom more morning much must my
    need never new next nice night nope not nothing now of off oh omg one only out over people
    perfect please pls poor pretty proud ready real really right sad said same say scared see she
    she's shit should sick sleep sleepy smh some someone soon sorry still stop such sucks sure
    sweet take tell than thank thanks that that's the them then there these they thing think this
    those time tired today tomorrow tonight too true try ugh ugly up very wait wanna want was
    watch way we week weird welcome well were what when where who why will win wish with work
    would wow wrong wtf yay yeah year yep yes yet you you're your yours
    """.split()
)
