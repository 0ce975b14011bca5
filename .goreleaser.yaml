# To try it without publishing: goreleaser release --snapshot --clean
version: 2
project_name: beamscope

before:
  hooks:
    - go run ./internal/plumbing/completions

builds:
  - main: ./cmd/beamscope
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=true]
    # The go command takes the version from the tag, so none is linked in.
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, parsing/english/WORDNET-LICENSE, README*, CHANGELOG.md, docs, completions]

checksum:
  name_template: checksums.txt
