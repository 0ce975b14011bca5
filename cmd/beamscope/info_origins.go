package main

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/manifest"
)

// A training is one run of train, and the parts of a model that it made.
type training struct {
	origin *manifest.Origin // nil for the last run
	parts  []string
}

// trainings returns the model's last training, and then each earlier one from which it kept a part.
func trainings(info manifest.Info) []training {
	all := []training{{}}
	add := func(part string, origin *manifest.Origin) {
		at := slices.IndexFunc(all, func(t training) bool { return reflect.DeepEqual(t.origin, origin) })
		if at < 0 {
			at, all = len(all), append(all, training{origin: origin})
		}
		all[at].parts = append(all[at].parts, part)
	}
	if info.Encoder != nil {
		add("encoder", info.Encoder.Origin)
	}
	for _, component := range info.Components {
		add(component.Name, component.Origin)
	}
	return all
}

func describeData(data manifest.Data) string {
	return fmt.Sprintf("%s, %s, SHA-256 %.12s", prose.Count(data.Trees, "tree"), prose.Count(data.Words, "word"), data.SHA256)
}

// onOtherDev names the trees that an F1 was measured on, unless they are the model's own dev set.
func onOtherDev(dev *manifest.Data) string {
	if dev == nil {
		return ""
	}
	return " (on another dev set: " + describeData(*dev) + ")"
}
