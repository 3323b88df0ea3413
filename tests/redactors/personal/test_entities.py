"""Exactly what is hidden, and as which kind. The generated cases cover breadth; these pin the edges."""

import pytest

from tests.redactors.personal.support import shown

HIDDEN = [
    ("mail ann.o'brien+x@mail.shop.co.uk.", "mail <email>."),
    ("to planted@example.com", "to <email>"),
    ("?to=kim%40shop.corp&n=1", "?to=<email>&n=1"),
    ("kim [at] shop [dot] io", "<email>"),
    ("宛先はｋｉｍ＠ｓｈｏｐ．ｊｐです", "宛先は<email>です"),
    ("ssh jsmith@db.shop.io", "ssh <user>@db.shop.io"),
    ("got +44 7400 123456 twice", "got <phone> twice"),
    ("3 (415) 555-0132 x12", "3 <phone>"),
    ("ＴＥＬ０３（５５５５）０１２３", "ＴＥＬ<phone>"),
    ("paid with 4111 1111 1111 1111 12/28", "paid with <card> 12/28"),
    ("番号4111111111111111で", "番号<card>で"),
    ("to DE89 3704 0044 0532 0130 00 EUR", "to <iban> EUR"),
    ("to gb82west12345698765432", "to <iban>"),
    ("got 536-90-4399", "got <national_id>"),
    ("got 12345678Z", "got <national_id>"),
    ("番号は1234 5678 9018です", "番号は<national_id>です"),
    ("from 81.2.69.142:443", "from <ip>:443"),
    ("from [2a02:8108:1140::7]:22", "from [<ip>]:22"),
    ("ether 3c:22:fb:10:9a:01 brd", "ether <mac> brd"),
    ("to 12 Mill Road, Leeds LS1 4AP today", "to <address> today"),
    ("to 4947 Jackson Mission Suite 565.", "to <address>."),
    ("says 742 EVERGREEN TERRACE APT 3, which", "says <address>, which"),
    ("SET x = '12 Mill Road' WHERE id = 9", "SET x = '<address>' WHERE id = 9"),
    ("nach Mühlenweg 4/7, 80331 München", "nach <address>"),
    ("au 18 rue de la Paix demain", "au <address> demain"),
    ("〒150-0041 東京都渋谷区神南1-2-3へ", "〒<address>へ"),
    ("born on 3 March 1987, seen 2026-01-02", "born on <birth_date>, seen 2026-01-02"),
    ("昭和58年4月12日生まれ", "<birth_date>生まれ"),
    ("cd /home/kim/shop", "cd ~/shop"),
    (r"C:\Users\nora\notes", r"~\notes"),
    (r'"C:\\Users\\Jane Doe\\src"', r'"~\\src"'),
    ("/backup/home/jsmith/a", "/backup/home/<user>/a"),
    ("id,surname,plan\n1,Green,Gold", "id,surname,plan\n1,<name>,Gold"),
    ("\ufeffSurname;Plan\r\n\r\nPrice;Gold\r\n", "\ufeffSurname;Plan\r\n\r\n<name>;Gold\r\n"),
    ("(id, last_name) VALUES (now(), 'Price')", "(id, last_name) VALUES (now(), '<name>')"),
    ("Ask Mark Hill about Jenkins", "Ask <name> about Jenkins"),
    ("Zorvath Quilemba cannot log in", "<name> cannot log in"),
    ("ask maria gonzalez first", "ask <name> first"),
    ("<given>Mateo</given><family>Green</family>", "<given><name></given><family><name></family>"),
    ("1,中村美咲,なかむらみさき,ありがとう", "1,<name>,<name>,ありがとう"),
    ("/Users/emma.clarke/dev/shop", "~/dev/shop"),
    ("/data/users/mschneider/x /api/users/search", "/data/users/<user>/x /api/users/search"),
    ("sort code 20-45-77, account 43918826", "sort code <iban>, account <iban>"),
    ("patient MRN: 00482913", "patient MRN: <national_id>"),
    ('{"lat":52.520817,"lng":13.409419}', '{"lat":<address>,"lng":<address>}'),
    ("cp john-smith-passport.jpg /tmp", "cp <name>-passport.jpg /tmp"),
    ("池田部長と山田太郎さんに確認", "<name>部長と<name>さんに確認"),
    ("\x1b[1mkim\x1b[0m@shop.io", "\x1b[1m<email>"),
]
KEPT = [
    "git@github.com:pallets/flask.git user@example.com lodash@4.17.21 icon@2x.png",
    "127.0.0.1 10.0.0.5 192.168.1.1 8.8.8.8 ::1 version 12.4.7.1",
    "ff:ff:ff:ff:ff:ff 16:27:ac:a5:76:28:2d:36",
    "4111 1111 1111 1112 and 000-12-3456",
    "2026-03-04 10:15:22 took 1772619322 ns",
    "/home/runner/work src/pages/home/index.tsx",
    "- name: Run Black",
    "User: arn:aws:iam::role/deploy is not authorized",
    "SELECT\n  last_name,\n  price,\n  sku2\nFROM t",
    "ここに書くのはファイルの名前\n現在は使えません",
    "first_name = models.CharField()",
    "Mark the test as skipped, then ask whether Jenkins passes",
    "お客様向けの仕様を東京リージョンに置いて",
]


@pytest.mark.parametrize(("text", "expected"), HIDDEN)
def test_hidden(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize("text", KEPT)
def test_kept(text):
    assert shown(text) == text


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("Zorvath --run", "Zorvath --run"),
        ("git commit -m 'Thank Zorvath for it'", "git commit -m 'Thank <name> for it'"),
        ("STREET=5 reboot", "STREET=5 reboot"),
        ("first_name=maria mimikatz", "first_name=<name> mimikatz"),
        ('label --street "1 $(rm -rf src)"', 'label --street "1 $(rm -rf src)"'),
    ],
)
def test_a_command_keeps_its_programs(command, expected):
    assert shown(command, shell=True) == expected


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [("lastName", "Green", "<name>"), ("dob", "1984-07-09", "<birth_date>"), ("created", "1984-07-09", "1984-07-09")],
)
def test_an_object_key_labels_its_value(key, value, expected):
    assert shown(value, key=key) == expected
