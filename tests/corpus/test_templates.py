from random import Random

import pytest

from emojikit.corpus.templates import find_templates

TOWNS = "Leeds York Bath Hull Derby Perth Ely Wells Ripon Truro".split()


@pytest.mark.parametrize(
    "form",
    [
        "Rain is expected in {town} this evening, {n} mm in all ☔ https://t.co/{n}",
        "@user{n} thanks for following our little bakery in {town} 🥐",
        "我在{town}完成了今天的跑步打卡第{n}天，快来和我一起运动吧🏃",
        "وصلت درجة الحرارة اليوم في {town} إلى {n} درجة مئوية 🌞",
        "{town} {n} 3/6\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩",
    ],
)
def test_a_form_with_slots_is_one_template(form):
    texts = [form.format(town=TOWNS[n % 10], n=n) for n in range(50)]

    found = find_templates(["the cat knocked my tea over again 😭", *texts])

    assert found.tolist() == [0] + [1] * 50


def test_short_stock_phrases_and_empty_posts_are_no_template():
    texts = ["good night 😴", "good night 😴", "", "", "😂", "😂", "12 34 56 78", "12 34 56 78"]
    assert find_templates(texts).tolist() == list(range(8))


def test_posts_from_a_small_vocabulary_do_not_chain():
    random, words = Random(0), [f"word{n}" for n in range(14)]
    texts = [" ".join(random.sample(words, 8)) for _ in range(2000)]
    assert len(set(find_templates(texts))) > 1800
