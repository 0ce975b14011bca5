// Completions writes the shells' completion scripts into the folder completions, for a
// release's archives. GoReleaser runs it from the repository's root, on systems with no shell too.
package main

import (
	"context"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

const folder = "completions"

// scripts has the name under which each shell looks for its script.
var scripts = map[string]string{"bash": "beamscope.bash", "zsh": "_beamscope", "fish": "beamscope.fish", "powershell": "beamscope.ps1"}

func main() {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		log.Fatal(err)
	}
	for shell, name := range scripts {
		command := exec.CommandContext(context.Background(), "go", "run", "./cmd/beamscope", "completion", shell)
		command.Stderr = os.Stderr
		script, err := command.Output()
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), script, 0o666)
		}
		if err != nil {
			log.Fatalf("%s: %v", shell, err)
		}
	}
}
