version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam]
  exclusions:
    rules:
      - path: internal/gpu/opencl\.go # these are about the code that cgo generates
        text: "^(dupSubExpr|underef):"
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
