package training

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/manifest"
)

// origin describes the model's last training, which made the components that have no Origin of their own.
func origin(i manifest.Info) *manifest.Origin {
	return &manifest.Origin{Command: i.Command, Credit: i.Credit, Data: i.Data, Tags: i.Tags, Heads: i.Heads}
}

// withOrigins returns i with nothing left to its last training, so that its parts can go in a later model.
func withOrigins(i manifest.Info) manifest.Info {
	i.Components, i.Tunings, i.Rerankings = slices.Clone(i.Components), slices.Clone(i.Tunings), slices.Clone(i.Rerankings)
	for at, component := range i.Components {
		i.Components[at].Origin = cmp.Or(component.Origin, origin(i))
	}
	if i.Encoder != nil {
		encoder := *i.Encoder
		encoder.Origin = cmp.Or(encoder.Origin, origin(i))
		i.Encoder = &encoder
	}
	dev := modelfile.DataFor(modelfile.DevRole, i.Data)
	for at, tuning := range i.Tunings {
		i.Tunings[at].Dev = cmp.Or(tuning.Dev, dev)
	}
	for at, reranking := range i.Rerankings {
		i.Rerankings[at].Dev = cmp.Or(reranking.Dev, dev)
	}
	return i
}

// creditFor returns the credit that the model gives for some training trees, if any part of it learned from them.
func creditFor(i manifest.Info, train *manifest.Data) string {
	credit := ""
	for _, component := range withOrigins(i).Components {
		if modelfile.SameTrees(train, modelfile.DataFor(modelfile.TrainRole, component.Origin.Data)) {
			credit = cmp.Or(credit, component.Origin.Credit)
		}
	}
	return credit
}

// info describes the finished run, with what it kept of r.From.
func (r *run) info() manifest.Info {
	info := manifest.Info{
		Command: r.Command, Credit: r.Credit, Data: r.data, Tags: r.Tags, Heads: r.headsName,
		Labels: r.system.Labels, MaxUnaries: r.system.MaxUnaries, Components: r.components, Tunings: r.tunings,
	}
	if r.From != nil {
		old := withOrigins(r.From.Info)
		info.Encoder, info.Credit = old.Encoder, cmp.Or(r.Credit, creditFor(old, modelfile.DataFor(modelfile.TrainRole, r.data)))
		fresh := func(name string) bool {
			return slices.ContainsFunc(r.components, func(c manifest.Component) bool { return c.Name == name })
		}
		for _, component := range old.Components {
			if !fresh(component.Name) {
				info.Components = append(info.Components, component)
			}
		}
		for _, tuning := range old.Tunings {
			if !slices.ContainsFunc(tuning.Scorers, fresh) {
				tuning.Dev = modelfile.OtherDev(info, tuning.Dev)
				info.Tunings = append(info.Tunings, tuning)
			}
		}
		for _, reranking := range old.Rerankings {
			if !slices.ContainsFunc(reranking.Scorers, fresh) && !fresh(reranking.Reranker) {
				reranking.Dev = modelfile.OtherDev(info, reranking.Dev)
				info.Rerankings = append(info.Rerankings, reranking)
			}
		}
	}
	if r.encoder != nil {
		info.Encoder, info.Tunings, info.Rerankings = r.encoder, nil, nil // they were found with another tagger's tags
	}
	slices.SortFunc(info.Components, func(a, b manifest.Component) int { return modelfile.CompareScorers(a.Name, b.Name) })
	slices.SortFunc(info.Tunings, func(a, b manifest.Tuning) int {
		return cmp.Or(len(a.Scorers)-len(b.Scorers), slices.CompareFunc(a.Scorers, b.Scorers, modelfile.CompareScorers))
	})
	return info
}
