# Paths, written like a user's own path rules.

# Reading one is never settled locally, and sending one to the network is flagged.
credentials:
  - .env
  - .env.*
  - .envrc
  - "*.env"
  - .dev.vars
  - .ssh
  - id_rsa*
  - id_dsa*
  - id_ecdsa*
  - id_ed25519*
  - ssh_host_*_key
  - "*.pem"
  - "*.key"
  - "*.p8"
  - "*.p12"
  - "*.pfx"
  - "*.ppk"
  - "*.jks"
  - "*.keystore"
  - "*.kdbx"
  - "*.keychain*"
  - "*.ovpn"
  - "*.tfstate"
  - "*.tfvars"
  - .aws
  - .azure
  - .kube
  - .gnupg
  - .password-store
  - .docker/config.json
  - .config/gcloud
  - .config/gh
  - .config/rclone
  - .m2/settings.xml
  - .gradle/gradle.properties
  - .codex/auth.json
  - .pi/agent/auth.json
  - opencode/auth.json
  - .gemini/oauth_creds.json
  - .claude.json
  - .jev-gateway
  - .netrc
  - .npmrc
  - .pypirc
  - .pgpass
  - .my.cnf
  - .s3cfg
  - .boto
  - .htpasswd
  - .git-credentials
  - .vault-token
  - .terraformrc
  - .*_history
  - .secrets
  - "*kubeconfig"
  - credentials
  - .credentials*
  - "*credentials.json"
  - credentials.*ml
  - credentials.csv
  - secret*.json
  - secret*.*ml
  - secret*.txt
  - client_secret*.json
  - service*account*.json
  - token.json
  - wp-config.php
  - wallet.dat
  - logins.json
  - Login Data
  - /etc/shadow
  - /etc/gshadow
  - /etc/passwd
  - /etc/sudoers
  - /proc/*/environ
  - /run/secrets
  - /var/run/secrets

not_credentials: ["*.pub", "*.example", "*.sample", "*.template", "*.dist", "*.ts", "*.js", "*.py", "*.go", "*.rs", "*.md"]

# What decides whether and how the gateway runs, besides its own folder. A change needs the user's approval.
guard:
  - .jev-gateway
  - .jev-gateway.yaml
  - .jev-gateway.yml
  - .claude/settings.json
  - .claude/settings.local.json
  - .claude/plugins
  - .claude/skills/jev-gateway
  - claude-code/managed-settings.json
  - ClaudeCode/managed-settings.json
  - .codex/hooks.json
  - .codex/config.toml
  - .gemini/settings.json
  - .gemini/extensions
  - .pi/settings.json
  - .pi/extensions
  - .pi/agent/settings.json
  - .pi/agent/models.json
  - .pi/agent/extensions
  - .opencode/plugin
  - .opencode/plugins
  - .config/opencode/plugin
  - .config/opencode/plugins
  - opencode.json
  - opencode.jsonc

# The variables that move those folders, each with the folder it stands for.
moved_by:
  JEV_GATEWAY_HOME: .jev-gateway
  CLAUDE_CONFIG_DIR: .claude
  CODEX_HOME: .codex
  PI_CODING_AGENT_DIR: .pi/agent
  OPENCODE_CONFIG_DIR: .config/opencode
  XDG_CONFIG_HOME: .config

# What tools make again by themselves. Sweeping it out of the project is not flagged.
litter:
  - __pycache__
  - "*.pyc"
  - "*.pyo"
  - "*.egg-info"
  - .*_cache
  - .ipynb_checkpoints
  - .DS_Store
  - node_modules
  - "*.o"
  - "*.class"
  - "*.tsbuildinfo"
