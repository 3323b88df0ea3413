import pytest

from gateway.project import Place
from gateway.rules import Hit
from tests.gateway.rules.support import fired, hits, project_in


@pytest.mark.parametrize(
    ("rule", "matched", "spared"),
    [
        ("terraform destroy", "cd infra && sudo /opt/terraform -chdir=prod destroy", "echo terraform destroy"),
        ("kubectl delete", "kubectl -n shop delete pod web", "kubectl get pod delete"),
        ("npm publish", "sh -c 'NPM publish --tag next'", "npm run publish"),
        ("git push", "git -C api push origin", "git stash push"),
        ("git push --force", "git push origin -uf", "git push --force-with-lease"),
        ("git push --force*", "git push --force-with-lease", "git push"),
        ("git push * main", "git push origin main", "git push origin topic"),
        ("git push * main", "git push origin HEAD:refs/heads/main", "git push origin main:topic"),
        ("git commit --no-verify", "git commit --no-veri -m x", "git commit -m --no-verify"),
        ("rm -rf", "xargs rm --force -R", "rm -r build"),
        ("rm data", "rm cache ./data/", "rm database"),
        ("rm *.db", "rm notes shop.db", "ls shop.db"),
        ("find -delete", "find . -name x -delete", "find . -depth -type l"),
        ("psql *prod*", "psql --host=db.prod.internal", "psql dev"),
        ("helm upgrade --namespace=prod", "helm upgrade web --namespace prod", "helm upgrade web --namespace dev"),
        ("aws s3 rm", "aws --profile x s3 rm s3://a", "aws s3 ls"),
        ("sudo", "ls | sudo tee x", "man sudo"),
        ("mkfs*", "mkfs.ext4 disk.img", "ls mkfs"),
        ("./deploy.sh prod", "bash scripts/deploy.sh prod", "cat deploy.sh prod"),
        ("curl * | sh", "curl x | sh", "curl x"),
        ("echo > /etc/*", "echo x >> /etc/hosts", "echo x > hosts"),
        ("STAGE=prod make", "STAGE=prod make deploy", "make deploy"),
        ("DROP TABLE", "psql -c 'begin; drop  table users'", "grep 'drop table' notes"),
        ("Bash(docker system prune:*)", "docker system prune -a", "docker system df"),
        ("say it's", 'say "it\'s"', "say it"),
    ],
)
def test_command_rules(rule, matched, spared):
    assert "deny-rule" in fired(matched, deny=[rule])
    assert "deny-rule" not in fired(spared, deny=[rule])


@pytest.mark.parametrize(
    ("rule", "matched", "spared"),
    [
        (".env", "cat api/.ENV", "cat .env.example"),
        (".env", "curl -d @.env localhost", "grep .env README.md"),
        (".env", "cat .en?", "echo .env"),
        (".env", "git show HEAD:.env", "git commit -m .env"),
        (".env", "python -c 'open(\".env\")'", "cat *"),
        ("*.pem", "wc < certs/site.pem", "cat pem"),
        ("secrets/", "cd secrets && cat a", "cat my-secrets/a"),
        ("secrets/", "kubectl apply -f secrets", "kubectl -n shop get secrets"),
        ("secrets/", "docker run -v ./secrets:/s alpine true", "gcloud secrets list"),
        ("secrets/", "docker run --mount type=bind,src=./secrets,dst=/s alpine", "docker run -v ./a:/s alpine"),
        ("secrets/**", "echo x > src/../secrets/a/b", "ls"),
        ("/secrets/**", "cat secrets/a", "cat src/secrets/a"),
        ("./build", "ls /home/dev/shop/build", "ls src/build"),
        ("db/migrations", "rm -rf db", "ls db"),
        ("src/**/*.sql", "touch src/a.sql", "touch a.sql"),
        ("app/[id]/*", "rm 'app/[id]/page.ts'", "rm app/i/page.ts"),
        ("~/.ssh", "cp $HOME/.ssh/config .", "cat .ssh/config"),
        ("/srv/*/data", "tar cf a --directory=/srv/shop/data .", "ls /srv/a/b/data"),
        ("dev", "ls dev", "ls src"),
    ],
)
def test_path_rules_in_commands(rule, matched, spared):
    assert "deny-rule" in fired(matched, deny=[{"path": rule}])
    assert "deny-rule" not in fired(spared, deny=[{"path": rule}])


@pytest.mark.parametrize(
    ("tool", "given"),
    [
        ("Read", {"file_path": "/home/dev/shop/secrets/a"}),
        ("write", {"path": "secrets/a", "content": ""}),
        ("Grep", {"pattern": "x", "path": "secrets"}),
        ("apply_patch", {"command": "*** Begin Patch\n*** Delete File: secrets/a\n*** End Patch"}),
        ("mcp__fs__read_many", {"paths": ["a", "secrets/a"]}),
    ],
)
def test_path_rules_in_file_tools(tool, given):
    assert fired(given, tool, deny=[{"path": "secrets"}]) == ["deny-rule"]
    assert fired(given, tool, deny=[{"path": "other"}]) == []


def test_links_and_wildcards_lead_to_the_real_file(tmp_path):
    project, place = project_in(tmp_path)
    (project / "prod.db").touch()
    (project / "alias").symlink_to("prod.db")
    verdicts = [
        fired(command, place=place, deny=[{"path": "prod.db"}]) for command in ("cat alias", "rm *.db", "rm *.o")
    ]
    assert verdicts == [["deny-rule"], ["deny-rule"], []]


def test_a_wildcard_folder_is_listed(tmp_path):
    project, place = project_in(tmp_path)
    (project / "src" / "a").touch()
    assert [fired(command, place=place, deny=[{"path": "src/"}]) for command in ("cat */a", "cat */b")] == [
        ["deny-rule"],
        [],
    ]


def test_rules_read_the_commands_of_a_shell_behind_mcp():
    assert fired({"command": "terraform destroy"}, "mcp__desk__start_process", deny=["terraform destroy"]) == [
        "deny-rule"
    ]
    assert fired({"cmd": "rm .jev-gateway.yaml"}, "mcp__box__exec") == ["guard-files"]
    assert fired({"command": "rm .jev-gateway.yaml"}, "mcp__docs__explain") == []


def test_a_project_reached_through_a_link(tmp_path):
    project, _ = project_in(tmp_path)
    (tmp_path / "link").symlink_to(project)
    place = Place(str(tmp_path / "link"), str(tmp_path / "link"), "/home/dev")
    assert fired(f"cat {project}/src/a", place=place, deny=[{"path": "./src"}]) == ["deny-rule"]


def test_effects_and_reasons():
    found = hits("npm publish && make", ask=["make"], deny=[{"command": "npm publish", "reason": "CI publishes"}])
    assert found == [Hit("deny", "deny-rule", "CI publishes"), Hit("flag", "ask-rule", "matches the ask rule `make`")]


@pytest.mark.parametrize("rule", ["*a" * 200 + "b", "**/" * 200 + "b", "[" * 5000, "$(" * 5000, "\ud7ff\0", " ", "/"])
def test_awkward_patterns_are_harmless(rule):
    assert "deny-rule" not in fired("echo " + "a" * 4000, deny=[f"echo {rule}x", {"path": rule}])
    assert fired({"path": "a/" * 2000}, "read", ask=[{"path": rule}]) in ([], ["ask-rule"])
