"""A small lesson. Coyote's last pass, with one space that the jack must not have."""

START = """[Game "coyote"]
[Title "The space"]
[Position "
pass 2
foundations KC 8D 10H 9S
t1 KS
t2 QH
t3 KD
waste JH QS 10S 9D 10D JD JS
stock QD KH
"]
"""

LESSON = (
    START
    + """{Who gets the **space**? [%ask] [%hint Not the jack.] [%highlight t4] [%show stock]}
draw!! {The king. [%arrow KH-t4]} (JS-t4?? {The jack stays for good.} draw {See?})
KH-t4 QH-KH draw QD-KD {And now? [%ask]} JS-t2! {Now the jack.}
"""
)

UNFORESEEN = START + "{Well? [%ask]} draw {And now? [%ask]} KH-t4"
