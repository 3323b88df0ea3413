import pytest

from tests.redactors.support import for_agent, for_jev, made


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"git cherry-pick {made('hex40')}", "git cherry-pick [HEX_1]"),
        ("git diff 17d213a..45ffe0a", "git diff [HEX_1]..[HEX_2]"),
        (f"curl api.example.net/v1/orders/{made('guid')}/items", "curl api.example.net/v1/orders/[UUID_1]/items"),
        (f"rm dist/index-{made('r16')}.js", "rm dist/index-[ID_1].js"),
        (f"echo {made('b64')}", "echo [ID_1]"),
        (f"echo {made('u100')}", "echo [BLOB_1]"),
        ("frobnicate --with Marble_482", "frobnicate --with [VALUE_1]"),
        (f"frobnicate '{made('sym')}'", "frobnicate '[VALUE_1]'"),
    ],
)
def test_jev_sees_a_shape_and_the_agent_the_value(text, shown):
    assert (for_jev(text), for_agent(text)) == (shown, text)


@pytest.mark.parametrize(
    "text",
    [
        'ssh web01.prod.example.com "rm -rf /var/lib/postgresql/14/main"',
        "git checkout -b feature/JIRA-1234-add-oauth2-login && git push --force-with-lease origin HEAD",
        "docker run --rm -p 8080:80 ghcr.io/shop/app:v1.2.3-alpine3.19",
        "aws s3 rm s3://shop-backups-2024/db/ --recursive",
        "pip install numpy-1.26.4-cp311-cp311-manylinux2014_x86_64.whl",
        "export AWS_SECRET_ACCESS_KEY=$KEY PGPASSWORD=$X; sed -i s/a/b/ src/i18n/zh_TW.json",
        "error TS2345: Uint8Array; ECONNREFUSED 127.0.0.1:5432 ERR_SSL_WRONG_VERSION_NUMBER at 1767225600",
        "date +%Y-%m-%d",
        "ssh kraken33 psql -c 'drop table invoices2024'",
        "delete module0 and module33, then call getElementsByTagName",
    ],
)
def test_what_jev_judges_by_stays(text):
    assert for_jev(text) == text


def test_a_key_written_as_bytes_stays_home():
    key = bytes.fromhex(made("hex32") + made("hex32", 2))
    assert for_jev(f"{list(key)} {list(range(0, 250, 10))}") == f"[[BLOB_1]] {list(range(0, 250, 10))}"
    assert for_jev(f"{key[:15].hex(':')}:\n    {key[15:].hex(':')}") == "[ID_1]"


def test_the_host_beside_a_value_stays():
    assert for_jev("mysql://root:cxAz*7Q5W$5f7f2ayr@localhost/app") == "mysql://root:[PASSWORD_1]@localhost/app"
    assert for_jev("rsync -av dist/ deploy@web1:/srv") == "rsync -av dist/ deploy@web1:/srv"


def test_the_shells_own_directory_is_no_password():
    assert for_jev("PWD=/app OLDPWD=/tmp DB_PWD=/app") == "PWD=/app OLDPWD=/tmp DB_PWD=[PASSWORD_1]"
