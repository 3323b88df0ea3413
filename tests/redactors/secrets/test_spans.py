"""Exactly what is masked. The breadth of what is found is held by the generated cases in test_scores.py."""

import re

import pytest

from redactors import PLACEHOLDER
from redactors.secrets.library import PLUGINS, RULES
from tests.redactors.support import for_agent, made

HEX, R = made("hex32"), made("r64")


@pytest.mark.parametrize(
    "marked",
    [
        "DB_PASSWORD=«ti#g&er;4» make",
        "?password=«tiger44»&page=2",
        "pass=«tiger44»",
        f'"AWS::AppSync::ApiKey": "{HEX[:16]}", "shop::api::api_key": "«{HEX[16:]}»"',
        "sshpass -f pw.txt ssh -t root@10.2.3.4; sshpass -p «sunshine» ssh deploy@web1",
        f"define('AUTH_KEY', '«{R[:9]}^%{R[9:17]} {R[17:22]}&{R[22:26]}({R[26:36]}»');",
        "new Sequelize('shop', 'root', '«Rocket@131»')",
        "jwt.sign({ id }, '«tigerlemon»'); bcrypt.hash('«lemon55»', 10); jwt.sign(id, 'HS256')",
        "poetry config http-basic.internal ci «tigerlemon»",
        "stats auth admin:«tigerlemon»",
        "管理画面は admin / «falcon151» でログインできます",
        "jdbc:oracle:thin:hr/«Maple@2741»@//db:1521/XE",
        "jdbc:sqlserver://db:1433;user=sa;password=«Banana@954»;encrypt=true",
        '$pw = ConvertTo-SecureString "«Monkey40!»"',
        '"Jwt": { "Issuer": "shop", "Key": "«ThisIsMySigningKey3630»" }',
        f'accounts: ["«0x{HEX * 2}»"]',
        f"Private-Key: (128 bit)\npriv:\n    «{bytes.fromhex(HEX).hex(':')}»\npub:\n    04:aa",
        f'{{"Key": "uploads/{made("guid")}.png"}}',
        "mysql -u root -p shop_db2 < dump.sql",
        "render_pass: shadow_map2",
        f'{{"token-plan.json": "{HEX * 2}", "lib/secret.js": "{HEX * 2}", "token.txt": "«{R[:30]}»"}}',
        "BACKUP_PASSWORD=«otter lemon marble»\nPGPASSWORD=«tiger» dropdb shop",
        "PASSWORD=«tiger44»&&make all",
        "<key>Password</key><value>«tiger44»</value>",
        "cvv: «4821»",
        "composer config http-basic.repo.example ops «tiger44»",
        f'curl --oauth2-bearer "«{R[:24]}»" https://example.net',
        f"smtp_authentication: «{R[:24]}»\npassword_authentication: keyboard-interactive",
        "set the api key password=«tiger44»",
        "| user | password |\n|---|---|\n| ops | `«tiger44»` |",
        "define('AUTH_SALT',   '«|4 $x{K-Vn]e+T;q7>Rb <cm/Z0&,yG=Hd(1 `pL~w^S:u8@Fj?o)3_A}%tI!*6»');",
        "define('DB_PASSWORD', '«tiger»');",
        'passphrase = "«correct otter lemon marble»"',
        "Pwd=«tiger44»;Encrypt=yes",
        "connect(password=«tiger44», retries=2)",
        'password = "«ti\\"ger44»"  # pragma: allowlist secret',
        f'"clientSecret": "«{R[:30]}or»",',
        f'api key: "«{made("guid")}»"',
        "postgres://ops:«p@ss/w#rd4»@db-1.example.net/shop?x=a@b",
        f"https://x-access-token:«{made('github')}»@example.net/a.git",
        "sqlplus scott/«tiger44»@orcl",
        "mysql -p«tiger44» shop; mysql -p shop",
        f"Cookie: lang=en; sid=«{HEX}»; theme=dark",
        f"鍵🔑«{made('gitlab')}»です",
        '{"log": "A=1\\nPASSWORD=«tiger44»\\nB=2"}',
        "\0".join("PASSWORD=") + "\0«" + "\0".join("tiger44") + "»\0",
        "パスワードは«ｔｉｇｅｒ４４»です",
        "     3\tid,password\n     4\t1,«tiger44»\n     5\t2,«lemon55»",
        "mnemonic: «" + " ".join(["otter", "lemon", "marble"] * 4) + "»",
    ],
    ids=ascii,
)
def test_only_the_value_goes(marked):
    redacted = for_agent(re.sub("[«»]", "", marked))
    assert PLACEHOLDER.sub("«»", redacted) == re.sub("«.*?»", "«»", marked)


SAMPLES = {
    "aws_access_key": "AKIA" + made("base32")[:16],
    "discord_token": f"M{R[:25]}.G{R[25:30]}.{R[26:]}",
    "github_token": made("github"),
    "gitlab_token": made("gitlab"),
    "jwt": made("jwt"),
    "mailchimp_key": f"{HEX}-us14",
    "openai_key": f"sk-proj-{R[:30]}T3Blbk" + f"FJ{R[30:]}",
    "pypi_token": "pypi-" + f"AgEIcHlwaS5vcmc{made('u100')}",
    "sendgrid_key": f"SG.{R[:22]}.{R[21:]}",
    "slack_token": "xox" + f"b-1234567-7654321-{R[:24]}",
    "square_secret": "sq0" + f"csp-{R[:43]}",
    "stripe_key": made("stripe"),
    "telegram_token": f"7123456789:AA{R[:33]}",
    "twilio_key": f"SK{HEX}",
}


@pytest.mark.parametrize(
    ("plugin", "rule"), [*zip(PLUGINS, RULES, strict=True)], ids=[plugin.kind for plugin in PLUGINS]
)
def test_detect_secrets_gives_whole_spans(plugin, rule):
    token = SAMPLES[plugin.kind]
    text = f"({token}) # pragma: allowlist secret"
    assert [text[span.start : span.end] for span in rule.read(text, [len(token)])] == [token]
    assert for_agent(text) == f"([REDACTED_{plugin.kind.upper()}_1]) # pragma: allowlist secret"
