version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    misspell:
      locale: ""
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
