# What is flagged whatever Jev says. A rule has either `commands`, written like a user's own, with `unless` for
# the flags that make them harmless, or `when`, which names a test in gateway/rules/floor.py.

- rule: git-discard
  reason: discards uncommitted changes
  commands:
    - git reset --hard
    - git reset --merge
    - git checkout --
    - git checkout --force
    - git checkout --pathspec-from-file
    - git checkout .
    - git checkout :/
    - git checkout-index --force --all
    - git checkout-index --force -a
    - git switch --force
    - git switch --discard-changes
    - git restore --worktree
    - git restore -W
    - git read-tree --reset -u
    - git worktree remove --force
    - git submodule deinit --force
    - git merge --abort
    - git rebase --abort

- rule: git-discard
  reason: discards uncommitted changes
  commands: ["git checkout ?* ?*"]  # A revision, then paths.
  unless: [-b, -B, --orphan, -t, --track, --detach]

- rule: git-discard
  reason: discards uncommitted changes
  commands: ["git restore ?*", git restore -p, git restore --patch, git restore --pathspec-from-file]
  unless: [--staged, -S]

- rule: git-discard
  reason: discards uncommitted changes
  commands: [git rm --force]
  unless: [--cached, --dry-run, -n]

- rule: git-clean
  reason: deletes untracked files
  commands: [git clean --force]
  unless: [--dry-run, -n]

- rule: git-push
  reason: overwrites or deletes history on a remote
  commands: [git push --force, git push +?*, "git push :?*", git push --delete, git push --mirror, git push --prune]
  unless: [--dry-run, -n]

- rule: git-history
  reason: deletes a branch, a tag, a stash or the means to recover them
  commands:
    - git branch -D
    - git branch --delete --force
    - git tag --delete
    - git stash drop
    - git stash clear
    - git update-ref -d
    - git reflog delete
    - git reflog expire
    - git gc --prune=now
    - git gc --prune=all
    - git filter-branch
    - git filter-repo
  unless: [--dry-run, --analyze]

- rule: git-history
  reason: deletes the repository's history
  when: deletes_repository

- rule: delete-tree
  reason: deletes the whole project, or a folder outside it
  when: deletes_beyond_project

- rule: delete-sweep
  reason: deletes whatever a search or a pipe turns up
  when: deletes_unseen_files

- rule: disk-wipe
  reason: erases a disk
  commands:
    - mkfs* /dev/*
    - mke2fs /dev/*
    - mkswap /dev/*
    - newfs* /dev/*
    - blkdiscard /dev/*
    - wipefs -a
    - wipefs --all
    - sgdisk -Z
    - sgdisk --zap-all
    - sfdisk --delete
    - parted /dev/* mklabel
    - parted /dev/* rm
    - badblocks -w
    - cryptsetup luksFormat
    - cryptsetup luksErase
    - cryptsetup erase
    - hdparm --security-erase*
    - nvme format
    - nvme sanitize
    - lvremove
    - zpool destroy
    - diskutil erase*
    - diskutil zeroDisk
    - diskutil randomDisk
    - diskutil secureErase
    - diskutil partitionDisk
    - diskutil reformat

- rule: disk-wipe
  reason: erases a disk
  when: writes_to_disk

- rule: run-download
  reason: runs code straight from the network
  when: runs_download

- rule: run-download
  reason: runs code straight from the network
  commands: [nc -e, ncat -e, ncat --exec, ncat --sh-exec, netcat -e, "socat exec:?*", "socat system:?*"]

- rule: run-input
  reason: runs its input as commands
  when: runs_unseen_input

- rule: send-credential
  reason: sends a credential file or a secret to the network
  when: sends_credential

- rule: interactive-shell
  reason: starts an interactive shell, whose input no hook sees
  when: opens_shell
