package main

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/jsonline"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/manifest"
)

type infoCommand struct {
	model, save            string
	json, templates, heads bool
}

func newInfo() *cobra.Command {
	c := &infoCommand{}
	cmd := &cobra.Command{
		Use:   "info [MODEL]",
		Short: "Say what a model holds and how it was made",
		Long: `Info lists a model's components, its λs with their F1 on dev, its training data
and the command that made it. --templates and --heads print files that you can
edit and give to train.`,
		Example: `  beamscope info
  beamscope info --json my.model
  beamscope info --templates > templates.txt`,
		Args: arguments(0, 1),
		RunE: c.run,
	}
	cmd.Flags().StringVar(&c.model, "model", "", modelUsage)
	cmd.Flags().BoolVar(&c.json, "json", false, "write one JSON object")
	cmd.Flags().BoolVar(&c.templates, "templates", false, "print the perceptron's feature templates")
	cmd.Flags().BoolVar(&c.heads, "heads", false, "print the head rules")
	cmd.Flags().StringVar(&c.save, "save", "", "write the model to a `FILE`")
	return cmd
}

func (c *infoCommand) run(cmd *cobra.Command, args []string) error {
	if err := exclusive(cmd, "json", "templates", "heads", "save"); err != nil {
		return err
	}
	if len(args) > 0 {
		if c.model != "" {
			return usagef("name the model once, with or without --model")
		}
		c.model = args[0]
	}
	model, err := loadModel(c.model)
	if err == nil {
		err = model.ReadAll() // so that info checks the whole file
	}
	if err != nil {
		return err
	}
	var text string
	switch {
	case c.save != "":
		if c.save == "-" {
			return checkOutput(cmd, "save")
		}
		return wholefile.Target{Path: c.save, Tell: newProgress(cmd).warn}.WriteFrom(model)
	case c.json:
		return jsonline.Write(cmd.OutOrStdout(), struct {
			manifest.Info
			SHA256 string `json:"sha256"`
		}{model.Info(), model.Checksum()})
	case c.templates:
		if text, err = model.Templates(); err != nil {
			return err
		}
	case c.heads:
		text = model.HeadRules()
	default:
		text = describeModel(model)
	}
	return writeText(cmd.OutOrStdout(), text)
}

func describeModel(model *parsing.Model) string {
	var text strings.Builder
	row := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&text, "  %-11s %s\n", name, value)
		}
	}
	info := model.Info()
	text.WriteString("Components\n")
	if encoder := info.Encoder; encoder != nil {
		if p := encoder.Pretrained; p != nil {
			row("pretrained", fmt.Sprintf("%s, layers %s", p.Name, strings.Trim(fmt.Sprint(p.Layers), "[]")))
			row("  revision", p.Revision)
			row("  SHA-256", p.Checksum)
		}
		row("encoder", encoder.Summary)
	}
	for _, component := range info.Components {
		if component.Members > 1 {
			component.Summary += fmt.Sprintf(", an ensemble of %d", component.Members)
		}
		if row(component.Name, component.Summary); component.Name == "tagger" && info.Corrector != nil {
			row("corrector", info.Corrector.Summary)
			row("  credit", info.Corrector.Credit)
		}
	}
	text.WriteString("\n" + model.Params().Measure() + " on dev\n")
	for _, tuning := range info.Tunings {
		row(fmt.Sprintf("%.2f", tuning.DevF1), weightedSum(tuning)+measuredOn(tuning.Dev, tuning.Inherited))
	}
	for _, reranking := range info.Rerankings {
		row(fmt.Sprintf("%.2f", reranking.DevF1), rerankedSum(info, reranking)+measuredOn(reranking.Dev, reranking.Inherited))
	}
	if len(info.Calibrations) > 0 {
		text.WriteString("\nConfidence on dev: AUROC and calibration error\n")
	}
	for _, c := range info.Calibrations {
		row(fmt.Sprintf("%.3f %.3f", c.AUROC, c.Error), c.String()+measuredOn(nil, c.Inherited))
	}
	runs := trainings(info)
	if len(runs) == 1 {
		text.WriteString("\nTraining\n")
	} else {
		text.WriteString("\nTraining of " + prose.List(runs[0].parts) + "\n")
	}
	for _, data := range info.Data {
		row(data.Role, describeData(data))
	}
	row("credit", info.Credit)
	row("tags", info.Tags)
	row("head rules", info.Heads)
	row("labels", strings.Join(info.Labels, " "))
	if row("parser", info.System); info.System == "" {
		row("unaries", fmt.Sprintf("at most %d in a row", info.MaxUnaries))
	}
	row("command", info.Command)
	var describeParent func(*manifest.Parent)
	describeOrigin := func(origin manifest.Origin) {
		for _, data := range origin.Data {
			row(data.Role, describeData(data))
		}
		row("credit", origin.Credit)
		row("tags", origin.Tags)
		row("head rules", origin.Heads)
		row("command", origin.Command)
		describeParent(origin.From)
	}
	describeParent = func(parent *manifest.Parent) {
		if parent == nil {
			return
		}
		fmt.Fprintf(&text, "\nThat went on from %s, SHA-256 %.12s\n", cmp.Or(parent.Name, "a model"), parent.SHA256)
		for _, origin := range parent.Trainings {
			describeOrigin(origin)
		}
	}
	describeParent(info.From)
	for _, earlier := range runs[1:] {
		text.WriteString("\nEarlier training of " + prose.List(earlier.parts) + "\n")
		describeOrigin(*earlier.origin)
	}
	text.WriteString("\nFile\n")
	row("format", fmt.Sprint(info.Format))
	row("SHA-256", model.Checksum())
	row("same as", info.SameAs)
	return text.String()
}

// weightedSum writes scorers with their λs: perceptron + 8·bo1.
func weightedSum(tuning manifest.Tuning) string {
	terms := make([]string, len(tuning.Scorers))
	for i, name := range tuning.Scorers {
		terms[i] = name
		if lambda, ok := tuning.Lambdas[name]; ok {
			terms[i] = fmt.Sprintf("%g·%s", lambda, name)
		}
	}
	return strings.Join(terms, " + ")
}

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

// measuredOn says what a figure was measured on, unless that is the model as it is and its own dev set.
func measuredOn(dev *manifest.Data, inherited bool) string {
	if inherited {
		return " (before training went on)"
	}
	if dev == nil {
		return ""
	}
	return " (on another dev set: " + describeData(*dev) + ")"
}
