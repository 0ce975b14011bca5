version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, revive, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    # Imports run one way: cmd → tui → internal/tools → sessions → parsing → neural, trees → internal/plumbing.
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
        below-the-tools:
          files: ["**/sessions/**", "**/parsing/**", "**/neural/**", "**/trees/**"]
          deny:
            - pkg: github.com/beamscope/beamscope/internal/tools
        why-has-no-panes:
          files: ["**/sessions/why/**"]
          deny:
            - pkg: github.com/beamscope/beamscope/sessions/pane
            - pkg: github.com/beamscope/beamscope/sessions/internal
        plumbing:
          files: ["**/internal/plumbing/**", "!**/internal/plumbing/testkit/**"]
          list-mode: lax
          allow: [github.com/beamscope/beamscope/internal/plumbing]
          deny:
            - pkg: github.com/beamscope/beamscope
        testkit-is-for-tests:
          files: ["$all", "!$test", "!**/internal/plumbing/testkit/**"]
          deny:
            - pkg: github.com/beamscope/beamscope/internal/plumbing/testkit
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
