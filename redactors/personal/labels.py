"""What a key, column header or flag says about its value."""

import re
from enum import Enum, auto
from functools import lru_cache

from redactors.personal.lexicon import fold, short_words_cached
from redactors.personal.patterns import regex


class Role(Enum):
    NAME = auto()  # Whatever stands here is a name: `last_name`.
    PERSON = auto()  # A person, a team or a program: `author`.
    TITLE = auto()  # The name of anything at all: `name`.
    USER = auto()
    PHONE = auto()
    STREET = auto()
    ADDRESS = auto()  # Postal, unless it is one of a network or in memory.
    POSTCODE = auto()
    COORDINATE = auto()
    BIRTH_DATE = auto()
    NATIONAL_ID = auto()
    CARD = auto()
    IBAN = auto()
    EMAIL = auto()


_PEOPLE = (
    "author|committer|tagger|owner|assignee|reporter|reviewer|approver|maintainer|contributor|creator|requester|sender"
    "|recipient|receiver|addressee|attendee|organi[sz]er|contact|customer|patient|employee|student|teacher|doctor"
    "|physician|guest|passenger|travell?er|applicant|candidate|member|person|people|buyer|seller|payee|payer|holder"
    "|cardholder|beneficiary|borrower|insured|subscriber|donor|spouse|mother|father|guardian|kin|signer|signatory"
    "|supervisor|colleague|resident|visitor|participant|speaker|caller|kunde|autor|auteur|cliente|destinatario"
)
_MAYBE_PEOPLE = "user|client|manager|agent|driver|lead|rep|tenant|account|staff|player|parent|child|billing|shipping"

# Matched against the end of the label, written in snake case. `_?` lets the words run together.
_PATTERNS = {
    Role.NAME: "(first|last|given|family|middle|maiden|birth|sur|fore|legal|real|nick|preferred|[flm])_?names?"
    "|name_(first|last|given|family)|(first|last)_nm|^sn|vorname|nachname|familienname|geburtsname|prenom"
    "|nom_de_famille|nom_complet|apellidos?|nombre_completo|cognome|sobrenome|nome_completo"
    "|voornaam|achternaam|imie|nazwisko|fornamn|efternamn|fornavn|etternavn|etunimi|sukunimi|soyadi?"
    "|^sei|^mei|shimei|furigana|name_on_card|имя|фамилия|отчество|фио",
    Role.PERSON: f"({_PEOPLE})s?(_?name)?|({_MAYBE_PEOPLE}|full|display|emp|cust|profile)_?name|gecos"
    "|(ed|en|off|sent|paid|made|sold)_by|(assigned|ship|bill|sold|deliver|reply)_to|attn|^b?cc",
    Role.USER: "user(_?id)?|login|logname|nickname|handle|screen_name|s_?am_?account_?name|^uid|benutzer|usuario",
    Role.TITLE: f"^names?|common_name|^(cn|fn|from|to|who|by|first|last|given|family|nom|nombre|nome|naam)"
    f"|{_MAYBE_PEOPLE}",
    Role.PHONE: "(tele|cell|mobile|home|work)?phones?|tel|mobile?|cell|fax|msisdn|whatsapp|sms|landline|caller_id"
    "|contact_(number|no)|telefon[oe]?(nummer)?|telefoon|handy|portable|movil|celular|телефон",
    Role.EMAIL: "e_?mail(_?address)?|mail",
    Role.STREET: "street(_?(address|name))?|addr(ess)?_?line"
    "|(home|postal|mailing|billing|shipping|delivery)_?addr(ess)?"
    "|[a-z]*(strasse|anschrift)|(liefer|rechnungs|wohn|post)adresse|adresse_de_[a-z]+|"
    "calle|domicilio|rue|indirizzo|endereco|logradouro|straat|ulica|house_(number|no)",
    Role.ADDRESS: "addr(ess)?(es)?|adresse?|direccion|residence|^line|^adr|адрес",
    Role.POSTCODE: "zip(_?code)?|post(al)?_?code|postal|plz|postleitzahl|code_postal|codigo_postal|cep|pincode",
    Role.COORDINATE: "lat(itude)?|lng|lon(gitude)?",
    Role.BIRTH_DATE: "(d_?o_?b|birth_?(date|day|dt)?|date_?of_?birth)(_(year|month|day))?|born(_on|_at)?|bday"
    "|geburts(datum|tag)|geboren|naissance|nacimiento|nascimento|nascita|geboortedatum|urodzenia",
    Role.NATIONAL_ID: "ssn|social_security|national_?(id|insurance|identity)|nino|ni_(number|no)|tax_?(payer_)?id|i?tin"
    "|sin|passport|drivers?_(s_)?licen[cs]e|driving_licen[cs]e|nhs|my_?number|individual_number|aadhaa?r|dni|nie|nif"
    "|cpf|curp|pesel|bsn|personnummer|codice_fiscale|steuer_?id|nir|nric|tfn|medicare|id_(card|number)|personal_id"
    "|mrn",
    Role.CARD: "card|cc_?(num(ber)?|no)|credit_?card|pan|kreditkarte|tarjeta",
    Role.IBAN: "iban|bank_account|account_(number|no)|acct_(num|no)|kontonummer",
}
_QUALIFIERS = (
    r"(_?(\d|number|num|no|nr|kana|kanji|value|text|raw|e_164|primary|home|work|en|ja"
    r"|i?exact|i?contains|i?startswith|in))*$"
)
_ROLES = {role: regex(f"(?:^|_)(?:{pattern}){_QUALIFIERS}") for role, pattern in _PATTERNS.items()}
_ANY_ROLE = regex(f"(?:{'|'.join(_PATTERNS.values())}){_QUALIFIERS}")
_VOCABULARY = frozenset(re.findall("[a-z]{2,}", _ANY_ROLE.pattern)) | {"birth", "licence", "license", "livraison"}

_UNSPACED_PATTERNS = {
    Role.EMAIL: "メール(アドレス)?",
    Role.NAME: "氏名|姓名|名前|名字|苗字|フリガナ|ふりがな|名義人?|宛名|^(姓|名|セイ|メイ|セイメイ|せい|めい|カナ)"
    "|^(이름|성명)|(者|顧客|客様|社員|会員|患者)名",
    Role.PERSON: "担当|者|顧客|宛先|差出人|受取人",
    Role.USER: "ユーザー?名?|用户名",
    Role.PHONE: "(電話|携帯|电话|手机)(番号|号码?)?|連絡先|전화번호",
    Role.STREET: "住所|所在地|番地|送付先|届け先|配送先|地址|주소",
    Role.POSTCODE: "郵便番号",
    Role.BIRTH_DATE: "生年月日|誕生日|生日|出生日期|생년월일",
    Role.NATIONAL_ID: "マイナンバー|(個人|旅券|免許証|パスポート|年金|保険証)番号|身份证号?",
    Role.CARD: "カード番号",
    Role.IBAN: "口座番号",
}
_UNSPACED_ROLES = {role: regex(rf"(?:{pattern})(カナ|かな|漢字|\d)?$") for role, pattern in _UNSPACED_PATTERNS.items()}

_WORD_BREAK = regex(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])|[\W_]+")
_NOT_POSTAL = regex(r"(ip|ipv_?\d|mac|hw|mail|remote|local|bind|listen|server|host|peer|base|wallet)_addr")
_LONGEST_LABEL = 80


@short_words_cached
def may_end_label(word: str) -> bool:
    """A quick test of one run of letters, which the last word of every label with a role passes."""
    last = fold(word if word.islower() else _WORD_BREAK.split(word)[-1])
    return last in _VOCABULARY or _ANY_ROLE.match(last) is not None


def role_of(label: str) -> Role | None:
    return _role_of(label[-_LONGEST_LABEL:])


@lru_cache(maxsize=4096)
def _role_of(label: str) -> Role | None:
    words = fold(_WORD_BREAK.sub("_", label)).strip("_")
    if re.search("(?:^|_)username$|user_name$", words):
        return Role.USER
    if _NOT_POSTAL.search(words):
        return Role.EMAIL if "mail" in words else None
    roles = [*_ROLES.items(), *(() if words.isascii() else _UNSPACED_ROLES.items())]
    return next((role for role, pattern in roles if pattern.search(words)), None)
