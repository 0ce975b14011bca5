package parsing

import (
	"cmp"
	"slices"
)

// An Origin describes the training that made a component.
type Origin struct {
	Command string `json:"command,omitempty"`
	Credit  string `json:"credit,omitempty"`
	Data    []Data `json:"data"`
	Tags    Tags   `json:"tags"`
	Heads   string `json:"heads"`
}

// The roles of Data.
const (
	trainRole = "train"
	devRole   = "dev"
)

// origin describes the model's last training, which made the components that have no Origin of their own.
func (i Info) origin() *Origin {
	return &Origin{Command: i.Command, Credit: i.Credit, Data: i.Data, Tags: i.Tags, Heads: i.Heads}
}

// withOrigins returns i with nothing left to its last training, so that its parts can go in a later model.
func (i Info) withOrigins() Info {
	i.Components, i.Tunings, i.Rerankings = slices.Clone(i.Components), slices.Clone(i.Tunings), slices.Clone(i.Rerankings)
	for at, component := range i.Components {
		i.Components[at].Origin = cmp.Or(component.Origin, i.origin())
	}
	if i.Encoder != nil {
		encoder := *i.Encoder
		encoder.Origin = cmp.Or(encoder.Origin, i.origin())
		i.Encoder = &encoder
	}
	dev := dataFor(devRole, i.Data)
	for at, tuning := range i.Tunings {
		i.Tunings[at].Dev = cmp.Or(tuning.Dev, dev)
	}
	for at, reranking := range i.Rerankings {
		i.Rerankings[at].Dev = cmp.Or(reranking.Dev, dev)
	}
	return i
}

// otherDev returns dev, or nil if that is the model's own dev set.
func (i Info) otherDev(dev *Data) *Data {
	if sameTrees(dev, dataFor(devRole, i.Data)) {
		return nil
	}
	return dev
}

// creditFor returns the credit that the model gives for some training trees, if any part of it learned from them.
func (i Info) creditFor(train *Data) string {
	credit := ""
	for _, component := range i.withOrigins().Components {
		if sameTrees(train, dataFor(trainRole, component.Origin.Data)) {
			credit = cmp.Or(credit, component.Origin.Credit)
		}
	}
	return credit
}

func dataFor(role string, data []Data) *Data {
	if at := slices.IndexFunc(data, func(d Data) bool { return d.Role == role }); at >= 0 {
		return &data[at]
	}
	return nil
}

func sameTrees(a, b *Data) bool { return a != nil && b != nil && a.SHA256 == b.SHA256 }
