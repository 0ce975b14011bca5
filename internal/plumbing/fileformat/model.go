package fileformat

import (
	"archive/zip"
	"encoding/json"
	"io"

	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// Model is the kind of a model's file, of any version.
var Model = wholefile.Kind{Is: isModel}

// isModel reads the manifest, since other programs' zip files have one too.
func isModel(path string) bool {
	const largestManifest = 64 << 20
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer func() { _ = archive.Close() }()
	entry, err := archive.Open("manifest.json")
	if err != nil {
		return false
	}
	var manifest struct {
		Format     int
		Components json.RawMessage
	}
	err = json.NewDecoder(io.LimitReader(entry, largestManifest)).Decode(&manifest)
	return err == nil && manifest.Format > 0 && manifest.Components != nil
}
