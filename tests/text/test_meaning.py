"""What a listener hears claims what the writer wrote."""

import pytest

from voicear_text import plain_text, split_units

ASIDES = {
    "Honey is fine (not for babies under 12 months).": "Honey is fine, not for babies under 12 months.",
    "Swap the socket (turn the breaker off first!).": "Swap the socket, turn the breaker off first.",
    "You need no visa (if you hold an EU passport) to go.": "You need no visa, if you hold an EU passport, to go.",
    "Tighten it by hand. (Never do this on a gas line.)": "Tighten it by hand. Never do this on a gas line.",
    "Rinse the rice (it cooks faster).": "Rinse the rice. It cooks faster.",
    "It is (probably) safe.": "It is probably safe.",
    "It is vegan [contains walnuts].": "It is vegan, contains walnuts.",
    "Rest (see a doctor if it lasts).": "Rest, see a doctor if it lasts.",
    "Net income was ($4,200) then.": "Net income was minus 4,200 dollars then.",
    "Add 1 (400 g) tin of beans.": "Add one 400 gram tin of beans.",
    "Bake at 200°C (180°C fan).": "Bake at 200 degrees Celsius, 180 degrees Celsius fan.",
    "Cut 2 ft (10 cm) off.": "Cut 2 feet, 10 centimeters, off.",
    "It is mould (or yeast?) on top.": "It is mould, or yeast perhaps, on top.",
    "It opened (May, 2020).": "It opened, May, 2020.",
}
EMPTY_ASIDES = {
    "Bake at 350°F (about 180°C) in a 9 in (23 cm) tin.": "Bake at 350 degrees Fahrenheit in a 9 in tin.",
    "Ask the World Health Organization (WHO).": "Ask the World Health Organization.",
    "It works (Smith et al., 2010) well (see here) (source: https://example.org/a).": "It works well.",
    "It has fats ([WebMD](https://example.org)).": "It has fats.",
    "Let it rise (see [my crumb shots](https://example.org)).": "Let it rise.",
    "You must (1) wash and (2) dry it.": "You must wash and dry it.",
}
ONE_READING = {
    "The syrup is 125mg/5ml.": "The syrup is 125 milligrams per 5 milliliters.",
    "Take 2 tablets/day at $4/bottle.": "Take 2 tablets per day at 4 dollars per bottle.",
    "Connect red to + and black to -.": "Connect red to plus and black to minus.",
    "The test was -ve.": "The test was negative.",
    "Lima is UTC-5.": "Lima is UTC minus 5.",
    "The shunt is 10mΩ.": "The shunt is 10 milliohms.",
    "Use a 32A breaker and a 2m cable.": "Use a 32 amp breaker and a 2 meter cable.",
    "She ran the lap in 1'05\".": "She ran the lap in 1 minute 05 seconds.",
    "Expect $20~30.": "Expect 20 to 30 dollars.",
    "It is rated 230V~ 16A.": "It is rated 230 volts AC 16 amps.",
    "Do 3x8-12 of them.": "Do 3 by 8 to 12 of them.",
    "Give it 20 min + 10-15 min.": "Give it 20 minutes plus 10 to 15 minutes.",
    "Read part Ⅳ and form N° 12.": "Read part IV and form number 12.",
    "I weigh 12st 4lb on the 21st.": "I weigh 12 stone 4 pounds on the 21st.",
    "Change it at 60k mi.": "Change it at 60 thousand miles.",
    "Roast it for 1h30.": "Roast it for 1 hour 30 minutes.",
    "Email first_aid@beanbar.example now.": "Email first underscore aid at beanbar dot example now.",
    "Dial *67 and press #.": "Dial star 67 and press hash.",
    "Keep it <3.5 or <3%.": "Keep it less than 3.5 or less than 3 percent.",
    "Take it x 10 days, at 50฿ each.": "Take it times 10 days, at 50 baht each.",
    "A 9 x 13 pan gave 3-4/10 pain.": "A 9 by 13 pan gave 3 to 4 out of 10 pain.",
    "Doses go by mg/kg.": "Doses go by mg per kilogram.",
    "It is HER2-, or BBB-/Baa3, or PA++++.": "It is HER2 minus, or BBB minus slash Baa3, or PA plus plus plus plus.",
    "Tow 10,000# from ~June.": "Tow 10,000 pounds from about June.",
    "Count miles/hour, [-2, 2] or $-5.": "Count miles per hour, minus 2, 2 or minus 5 dollars.",
    "Limes are 5/$2, and the debt is $35T.": "Limes are 5 for 2 dollars, and the debt is 35 trillion dollars.",
    "Move LF→LR if the #s match.": "Move LF to LR if the numbers match.",
    "Sand P150 > P200 > P300.": "Sand P150, then P200, then P300.",
    "Heat it for 45-60'.": "Heat it for 45 to 60'.",
    "Quality > price.": "Quality greater than price.",
    "It is closed 24/12-2/1.": "It is closed 24 slash 12 to 2 slash 1.",
    "It has -1/-1 counters.": "It has minus 1 slash minus 1 counters.",
    "Book by 3/4 for a 5/1 loan.": "Book by 3 slash 4 for a 5 slash 1 loan.",
    "Ring (020)555-0142 now.": "Ring 020 555-0142 now.",
}
NAMED_SIGNS = {
    "Pull ~RESET and CS# low.": "Pull tilde RESET and CS hash low.",
    "Press * then # to end.": "Press star then hash to end.",
    "Nuts ✓, dairy ✗, HIV -.": "Nuts check, dairy no, HIV minus.",
    "So V=IR, and I=V/R.": "So V equals IR, and I equals V slash R.",
    "It is 1/(2πRC) here.": "It is 1 over open bracket 2 pi RC close bracket here.",
    "Net = gross - tax - fees.": "Net equals gross minus tax minus fees.",
    "I paid $500 - $50 rebate.": "I paid 500 dollars dash 50 dollars rebate.",
    "BMI = weight/height².": "BMI equals weight slash height squared.",
    "Use SPF 30 (or above) if it is 12 (ref 4-9).": "Use SPF 30, or above, if it is 12, ref 4 to 9.",
    "Buy a bolt and (4) screws for pin[2].": "Buy a bolt and 4 screws for pin 2.",
    "Oil&nothing at 2°C-8°C.": "Oil and nothing at 2 degrees Celsius to 8 degrees Celsius.",
    "PS fluid is $9/m (ETA: 3 days).": "PS fluid is 9 dollars slash m, ETA: 3 days.",
    "It fits 5'2\"-5'6\" riders.": "It fits 5 foot 2 to 5 foot 6 riders.",
    "Toyota > Honda.": "Toyota greater than Honda.",
    "Rest it 2/3 hours in a salt/sugar cure.": "Rest it 2 slash 3 hours in a salt, sugar cure.",
}
TWO_READINGS = [
    "Take it q4-6h from T-24h, in a 289 V8.",
    "I'm 34F and always cold.",
    "Stir in 2 C cream and cook it.",
    "Run 10-3 wire to a 6-32 screw for 50 pm.",
    "Rest the dough for 45m, then shape it.",
    "Fly home and sit in 32A.",
    "Go to 410 W 5th Ave.",
    "Use 5W-30 oil, not 10W-40.",
    "Charge the pack at 1C.",
    "Put a pull-up on the 3V3 rail.",
    "The reef lies 3 nm offshore.",
    "Stop for 4L, then set ch. 6 on the 5800X3D.",
    "The ferry is 45' each way, says notice 23V-458.",
    "Add 2 TB butter to 2 C. water, and fit 4.10s.",
    "My first 10k took an hour.",
    "Turn onto Baker St. Parking is free there.",
    "We flew on a 737-800 with 256Mb of films.",
]
DEBRIS = {
    "The site is: https://example.org/forms. Print page two.": "Print page two.",
    "\x1b[32mYes\x1b[0m, it works.": "Yes, it works.",
    "It has many causes2, 3. Use python3.": "It has many causes. Use python3.",
    "Use lime.\n\nSource: I am a gardener.": "Use lime.",
    "Use lime.[1]\n\n[1] Smith et al., Soils, 2011": "Use lime.",
    "Do this. 1. Open the lid. 2. Pour it in.": "Do this. Open the lid. Pour it in.",
}
NAMED_TAGS = {
    "Set the <title> of the page first.\n\nThen reload it.": "Set the title of the page first. Then reload it.",
    "<p>Move the <script> down.</p><p>Then reload.</p>": "Move the script down. Then reload.",
    "<div> is a block, and a <table> holds <b>data</b>.": "Div is a block, and a table holds data.",
    "Put it between <head> and </head> with a <br> tag.": "Put it between head and slash head with a br tag.",
}


def heard(answer, **options):
    return " ".join(unit.text for unit in split_units(answer, **options))


@pytest.mark.parametrize(
    ("written", "spoken"), (ASIDES | EMPTY_ASIDES | ONE_READING | NAMED_SIGNS | DEBRIS | NAMED_TAGS).items()
)
def test_what_is_heard(written, spoken):
    assert heard(written) == spoken


@pytest.mark.parametrize("written", TWO_READINGS)
def test_notation_with_two_readings_is_left_as_written(written):
    assert heard(written) == written


def test_the_papers_removal_of_brackets_is_an_option():
    assert heard("Use oak (the red kind (not white)) for it.", remove_brackets=True) == "Use oak for it."


@pytest.mark.parametrize(
    ("answer", "is_step"),
    [("1. Dig.\n2. Sow.", True), ("<ol><li>Dig.</li></ol>", True), ("<p>1) Dig.</p>", True), ("- Dig.", False)],
)
def test_items_of_a_numbered_list_are_steps(answer, is_step):
    assert ("step" in split_units(answer)[0].marks) == is_step


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>About 10<sup>9</sup> or <b>2</b><sup><i>n</i></sup></p>", "About 10^9 or 2^n"),
        ("<p>1<sup>1</sup>/<sub>2</sub> cups of H<sub>2</sub>O, 2<sup>nd</sup></p>", "1 1/2 cups of H2O, 2nd"),
        ("<p>Bake for <del>40</del><s>30</s>25 minutes.</p>", "Bake for 25 minutes."),
        ("Set the <title> of it.<br>Reload.", "Set the <title> of it.\nReload."),
    ],
)
def test_plain_text_keeps_numbers_true(html, text):
    assert plain_text(html) == text
