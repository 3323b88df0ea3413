"""The words that name a credential, and the words that show a value is not one."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Each alternative starts with a literal, which makes `re` quick. Hyperscan folds the case of ASCII alone.
PASSWORD_STEMS = (
    "passw(?:or)?[dt]|pass[ _-]?phrase|passcode|passord|kennwor[td]|geheimzahl|mot[ _-]?de[ _-]?passe"
    "|contrase(?:ñ|Ñ|n)a|senha|palavra[ -]passe|parola|wachtwoord|has(?:ł|Ł|l)o|heslo|l(?:ö|Ö|o)senord|salasana"
    "|adgangskode|kodeord|jelsz(?:ó|o)|lozinka|şifre|Şifre|парол|Парол|ПАРОЛ|κωδικ|Κωδικ|mật khẩu|kata sandi"
    "|パスワード|ﾊﾟｽﾜｰﾄﾞ|パスフレーズ|パスコード|暗証番号|合言葉|パスは|密码|密碼|口令|비밀번호|비번|패스워드|암호"
)
SECRET_STEMS = "secret|シークレット|トークン|秘密鍵|認証情報|密钥|密鑰|令牌|토큰"
# These are everyday words too, so they are cues only when something like a value follows.
SHORT_STEMS = "pass|pwd?|psk|pin|cv[vc]|mdp|clave|cred"
OWNERS = (
    "db|root|admin|user|store|key|require|ssh|smtp|mail|ftp|sql|pg|my|master|app|bind|proxy|wifi|login|auth|new|old"
)
KEY_STEMS = "key|token|auth|salt|sess|licen[cs]e|hmac|_pat|pepper|jeton|schl(?:ü|ue)ssel|clé|chiave|chave|sleutel|klucz"
KEY_STEMS += "|bearer|ключ|Ключ|токен|Токен|キー"

# After a credential's name, these say that the value describes it: `password_file`, `tokenUrl`.
DESCRIBING = words(
    """
    file files filename path paths dir directory folder url uri endpoint host server port address addr name names id ids
    arn ref reference type types kind format length len size min max count limit ttl timeout expiry expires expiration
    age lifetime at time date policy field fields label labels prompt hint message msg error errors text title
    description help pattern regex re header prefix suffix param parameter env var variable command cmd helper provider
    method mode algorithm alg algo encryption encoder encoding hasher scheme version enabled required stdin store class
    strength reset input form button icon placeholder user username account alias index scope scopes usage status
    fingerprint thumbprint digest checksum sha owner issuer audience domain region source location manager backend
    authentication changed updated created template selector validator rules email sock socket ring pair code
    integrity
    """
)
# Before `key` or `token`, these say that it opens nothing: `cache_key`, `nextPageToken`.
HARMLESS_QUALIFIERS = words(
    """
    public pub publishable cache cached foreign sort partition row object idempotency page next continuation pagination
    sync cursor cancel cancellation resume dedup dedupe routing lookup index unique hash range shard group map dict
    site recaptcha host gpg pgp kms websocket translation i18n project issue bucket s3 restore lock change version eos
    bos pad unk sep cls mask start end stop max num total has is use show hide forgot invalid wrong
    """
)
# Before `key`, these say that it does.
KEY_QUALIFIERS = words(
    """
    api secret private priv access auth master encryption encrypt signing sign account app application client license
    licence subscription shared preshared admin service server consumer deploy jwt hmac aes crypto cipher webhook
    write ingest unseal recovery activation stream developer security
    """
)
# What stands where a value would, in code, settings, messages and documentation.
NOT_VALUES = words(
    """
    true false yes no none null nil undefined nan on off ok auto default empty unset set not required optional enabled
    disabled str string bytes text int integer number bool boolean any object char varchar unknown void never value val
    var let const new await async function lambda self this input prompt ask env file files stdin include omit inherit
    read write hidden masked hashed hash encrypted plain plaintext cleartext expired invalid incorrect wrong missing
    failed error valid accepted changed updated denied needed provided given correct success skipped passed fail basic
    bearer digest negotiate always compat keyring if for in is the a an and or to with from of as by it be was are
    arg args argument option options name data type field config result response user username login unicode callable
    match verify confirm generate generated random strong weak secure protected private public sensitive same-origin
    """
)
STAND_INS = words(
    """
    your yours example examples placeholder redacted changeme change replace insert enter here todo tbd fixme dummy fake
    sample removed filtered censored snip omitted paste foo bar baz foobar xxx
    """
)
FUNCTION_WORDS = words(
    """
    the a an is are was be been to of for and or not no your you must should can cannot with in on at by if this that
    has have do does please from will as it when der die das ist ein eine nicht und le la les de du est un une el es
    los il di non het een
    """
)
# Things that are commonly numbered, so that `worker02` is not taken for a password.
NUMBERED_THINGS = tuple(
    words(
        """
        server host node worker master replica slave cluster bastion proxy gateway router switch cache queue shard zone
        prod stage staging test build release version backup dump data file disk volume part step item user client agent
        runner line page table column field value param option example sample case task issue ticket branch phase level
        python ruby java perl clang ubuntu debian centos fedora alpine windows postgres mysql redis mongo apache nginx
        float uint long color colour gray grey error errno code port heading title index model layer tenant region east
        west north south central bookworm gcc lib vlan wlan nvme loop temp output input result report module package
        class function method object array list string number template shape util helper service handler component
        widget button label group role member team account customer product order record entry element folder path route
        patch commit feature stream thread process device sensor channel topic bucket instance container sheet slide
        chapter section figure round player setting settings form view image chunk batch
        """
    )
)
