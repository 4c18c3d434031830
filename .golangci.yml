version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
