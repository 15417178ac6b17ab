"""What is said for what is written, one kind at a time."""

import pytest

from voicear_text import speak

MEASURES = {
    "Bake at 180 °C or 350F": "Bake at 180 degrees Celsius or 350 degrees Fahrenheit",
    "-3.5 °C kills it": "minus 3.5 degrees Celsius kills it",
    "Between −5 and +5": "Between minus 5 and plus 5",
    "Rest it for 2-3 hrs": "Rest it for 2 to 3 hours",
    "It is between 4%-6%": "It is between 4 percent and 6 percent",
    "Add 1 tsp and 250g": "Add 1 teaspoon and 250 grams",
    "Use 25 ft-lbs on 120V/60Hz": "Use 25 foot pounds on 120 volts, 60 hertz",
    "Fill a 5 gal bucket": "Fill a 5 gallon bucket",
    "Spread 30 g/m² at 9.8 m/s^2": "Spread 30 grams per square meter at 9.8 meters per second squared",
    "It has 5 g/100 ml": "It has 5 grams per 100 milliliters",
    "Cut 10'x12' sheets, 16\" apart": "Cut 10 feet by 12 feet sheets, 16 inches apart",
    'He said "count to 5" twice': 'He said "count to 5" twice',
    "In the 90s, seat 12A, an iPhone 5s on 3g data": "In the 90s, seat 12A, an iPhone 5s on 3g data",
    "It takes 5m to walk 400m": "It takes 5m to walk 400m",
    "It has 4,5% alcohol": "It has 4.5 percent alcohol",
    "After 250000 km, or 1 000 000": "After 250000 kilometers, or 1,000,000",
}
FRACTIONS_AND_DATES = {
    "Add ½ cup, then 1 1/4 cups": "Add half a cup, then 1 and a quarter cups",
    "Use 2/3 of it": "Use two thirds of it",
    "It scored 8/10 on Windows 7/8": "It scored 8 out of 10 on Windows 7 slash 8",
    "Mix 3:2:1, then skip to 3:26": "Mix 3 to 2 to 1, then skip to 3:26",
    "Open 9am-5.30 p.m., Mon-Fri": "Open 9 AM to 5:30 PM, Monday to Friday",
    "Come at 09:00": "Come at 9 o'clock",
    "On 2015-03-04 or 25/12/2020": "On March 4, 2015 or December 25, 2020",
    "On 3/4/2015": "On 3 slash 4 slash 2015",
    "Call 555-1234 about COVID-19": "Call 555-1234 about COVID-19",
}
MONEY = {
    "It costs $3 or $7": "It costs 3 dollars or 7 dollars",
    "It costs $5-$10 or 6$ or EUR 4": "It costs 5 to 10 dollars or 6 dollars or 4 euros",
    "Pay £3.50/hr or $0.90": "Pay 3 pounds and 50 pence per hour or 90 cents",
    "It lost -$1.2M": "It lost minus 1.2 million dollars",
    "Earn $50k-$70k": "Earn 50 thousand to 70 thousand dollars",
    "Buy a $20 whisk": "Buy a 20 dollar whisk",
}
MATHEMATICS = {
    r"If $k \leq 4$, pay $2": "If k is less than or equal to 4, pay 2 dollars",
    r"Take $\frac{1}{2}$ of $\sqrt{x}$": "Take half of the square root of x",
    r"It is $10^{-3}$ or \(2m\)": "It is 10 to the power of minus 3 or 2 m",
    r"Then $\sum_{i=1}^n x_i$ grows": "Then a formula grows",
    r"The sum $\sum_i x_i$ grows": "The sum grows",
    r"So $\frac{a+b}{2}$ is the mean": "So a formula is the mean",
    "So (a+b)/2 is the mean": "So a plus b, all divided by 2 is the mean",
    "Let f(x) = x^2 - 1": "Let f of x equals x squared minus 1",
    "So 2*3*4 = 24": "So 2 times 3 times 4 equals 24",
    "About 10<sup>3</sup> or 2<sup>10</sup>": "About 10 cubed or 2 to the power of 10",
    "Add <sup>1</sup>/<sub>2</sub> cup of <sup>14</sup>C": "Add half a cup of 14 C",
    "It is 2<sup>n+1</sup>": "It is 2 to the power of n plus 1",
    "It isn't <5%/year": "It isn't less than 5 percent per year",
    "H<sub>2</sub>O and Ca<sup>2+</sup>": "H2O and Ca 2 plus",
    "Keep the dose <5 and the rest >2 days": "Keep the dose less than 5 and the rest greater than 2 days",
    "If a<b and c>d": "If a is less than b and c is greater than d",
    "Set α ≈ 0.05 ±0.01": "Set alpha is approximately 0.05 plus or minus 0.01",
}
BRACKETS = {
    "Use oak (the red kind (not white)) for it": "Use oak, the red kind, not white, for it",
    "Pick the word(s) that are (not) (un)safe": "Pick the words that are not unsafe",
    "It is safe (but only when cooked) to eat": "It is safe, but only when cooked, to eat",
    "Pick option (2) or (3), as the answer is (b).": "Pick option 2 or 3, as the answer is b.",
    "Values in (0, 1) work": "Values in the range 0 to 1 work",
    "It is safe (not!) to eat": "It is safe not to eat",
    "Fund a 401(k) first": "Fund a 401 k first",
    "It works (but not on 5 days": "It works, but not on 5 days",
    "It works[1][2] well<sup>3</sup> [sic]": "It works well",
    "[T]he beer is [not] good": "The beer is not good",
}
ADDRESSES_AND_NOISE = {
    "Read [the guide](https://example.org/a?b=1) first": "Read the guide first",
    "See https://example.org/Tea_(drink), or www.example.org.": "See a website, or a website.",
    "Ask (see http://example.org/a) me@example.org": "Ask me at example dot org",
    "Try Example.org for it": "Try Example dot org for it",
    "It held 🎉👍🏽, ok :-)": "It held, ok",
    "I feel for you :) My aunt did too": "I feel for you. My aunt did too",
    "It has ❌ sugar": "It has no sugar",
    "Wait <s>two</s> three days": "Wait three days",
    "You can’t say “ no ”": 'You can\'t say "no"',
    '<img src="a.png" alt="chart">': "",
}
CODE_AND_SHORTHAND = {
    "Lower min_leaf_size or `maxDepth`": "Lower min leaf size or max Depth",
    "Call `os.getcwd()` first": "Call os dot getcwd first",
    "Use `x[0] = 1` there": "Use some code there",
    "The `f(a, b)` method works": "The method works",
    "Open `Settings->Sound`": "Open Settings, then Sound",
    "Edit /etc/hosts in C# or C++": "Edit a file path in C sharp or C plus plus",
    "Nuts, e.g. pecans, w/o salt and/or oil, etc.": "Nuts, for example pecans, without salt and or oil, et cetera",
    "Pass -f or --force": "Pass dash f or dash dash force",
    "Use a PC i.e. not a phone": "Use a PC, that is, not a phone",
    "Tea/coffee - both over TCP/IP": "Tea or coffee, both over TCP IP",
}
PAUSES_AND_STRAY_SIGNS = {
    "The pipes get very cold The water freezes": "The pipes get very cold. The water freezes",
    "The trouble with this is The water freezes": "The trouble with this is The water freezes",
    "It is cold (in winter) The water freezes": "It is cold, in winter. The water freezes",
    "Just unlock it.Try the code": "Just unlock it. Try the code",
    "Hops go stale- buy new ones": "Hops go stale, buy new ones",
    "Test pre- and post-race": "Test pre- and post-race",
    "The label says: > Keep it cold": "The label says: Keep it cold",
    "Run this: $ make all": "Run this: make all",
    "Two reasons: 1) It is cold": "Two reasons: It is cold",
    "It is cold (approx. 5) in winter": "It is cold, approximately 5, in winter",
    "It is cold &amp;#x200B;": "It is cold",
    "Open Apps > Store": "Open Apps, then Store",
    "Ale > Lager": "Ale greater than Lager",
    "Set the air/fuel ratio": "Set the air fuel ratio",
    "It shows Enabled/Disabled": "It shows Enabled or Disabled",
    "Write a/an first": "Write a or an first",
    "Lee et.al found more CO²": "Lee et al found more CO2",
    "Take B12<sup>2</sup> and lysine<sup>source</sup> daily": "Take B12 and lysine daily",
    "It costs more $$": "It costs more money",
    "See the maker's notes: http://example.org/a The rest is easy": "See the maker's notes. The rest is easy",
    "Group 7A has more charge": "Group 7A has more charge",
    "Walk from 2E to 2F": "Walk from 2E to 2F",
    "Bake at 230* for an hour": "Bake at 230 degrees for an hour",
    "Let it rest 8-10'": "Let it rest 8 to 10'",
}
CASES = MEASURES | FRACTIONS_AND_DATES | MONEY | MATHEMATICS | BRACKETS | ADDRESSES_AND_NOISE | CODE_AND_SHORTHAND
CASES |= PAUSES_AND_STRAY_SIGNS


@pytest.mark.parametrize(("written", "spoken"), CASES.items())
def test_speak(written, spoken):
    assert speak(written) == spoken
