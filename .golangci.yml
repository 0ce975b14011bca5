version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, revive, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    # Imports run one way: cmd → tui → sessions → parsing → neural, trees.
    depguard:
      rules:
        trees:
          files: ["**/trees/**"]
          deny:
            - pkg: github.com/beamscope/beamscope/neural
            - pkg: github.com/beamscope/beamscope/parsing
            - pkg: github.com/beamscope/beamscope/sessions
            - pkg: github.com/beamscope/beamscope/tui
        neural:
          files: ["**/neural/**"]
          deny:
            - pkg: github.com/beamscope/beamscope/trees
            - pkg: github.com/beamscope/beamscope/parsing
            - pkg: github.com/beamscope/beamscope/sessions
            - pkg: github.com/beamscope/beamscope/tui
        below-the-debugger:
          files: ["**/parsing/**"]
          deny:
            - pkg: github.com/beamscope/beamscope/sessions
            - pkg: github.com/beamscope/beamscope/tui
            - pkg: github.com/charmbracelet
        no-terminal:
          files: ["**/sessions/**", "**/internal/tools/**"]
          deny:
            - pkg: github.com/beamscope/beamscope/tui
            - pkg: github.com/charmbracelet/bubbletea
            - pkg: github.com/charmbracelet/lipgloss
  exclusions:
    rules:
      # avo is meant to be dot-imported, so that a generator reads like assembly.
      - path: neural/internal/kernel/gen/
        text: dot-imports
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-parallel-runners: true
