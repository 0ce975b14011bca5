package pretrained

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// config is what is read of config.json.
type config struct {
	Type         string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionType string  `json:"position_embedding_type"`
	IsDecoder    bool    `json:"is_decoder"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	Width        int     `json:"hidden_size"`
	InnerWidth   int     `json:"intermediate_size"`
	Pieces       int     `json:"vocab_size"`
	Positions    int     `json:"max_position_embeddings"`
	Segments     int     `json:"type_vocab_size"`
	Padding      int     `json:"pad_token_id"`
	Epsilon      float32 `json:"layer_norm_eps"`
}

func parseConfig(data []byte) (*config, error) {
	c := &config{Activation: "gelu", PositionType: "absolute", Segments: 2, Padding: 1, Epsilon: 1e-12}
	if err := json.Unmarshal(data, c); err != nil {
		return nil, err
	}
	const advice = "choose a BERT, RoBERTa or XLM-R, such as FacebookAI/roberta-base"
	switch {
	case !slices.Contains([]string{"bert", "roberta", "xlm-roberta"}, c.Type):
		return nil, fmt.Errorf("the model's type is %q; %s", c.Type, advice)
	case c.IsDecoder:
		return nil, errors.New("the model is a decoder (is_decoder is true), whose words see only those before them; " + advice)
	case c.Activation != "gelu" || c.PositionType != "absolute":
		return nil, fmt.Errorf("the model has %q activations and %q positions, not gelu and absolute; %s",
			c.Activation, c.PositionType, advice)
	case min(c.Layers, c.Heads, c.Width, c.InnerWidth, c.Pieces, c.Segments, c.window()) < 1,
		c.Width%c.Heads != 0, c.firstPosition() < 0, c.Epsilon <= 0:
		return nil, errors.New("the model's sizes are missing or do not fit together")
	}
	return c, nil
}

// firstPosition is the row of the start token. RoBERTa counts on from the id of its padding.
func (c *config) firstPosition() int {
	if c.Type == "bert" {
		return 0
	}
	return c.Padding + 1
}

// window is how many pieces fit between the start and end tokens.
func (c *config) window() int { return c.Positions - c.firstPosition() - 2 }

// resolve turns [Options.Layers] into numbers from 0.
func (c *config) resolve(layers []int) ([]int, error) {
	if len(layers) == 0 {
		return []int{c.Layers / 3, (2*c.Layers + 1) / 3}, nil
	}
	resolved := slices.Clone(layers)
	for i, layer := range layers {
		if layer < 0 {
			resolved[i] += c.Layers + 1
		}
		if resolved[i] < 0 || resolved[i] > c.Layers {
			return nil, fmt.Errorf("there is no layer %d; choose from 0 to %d", layer, c.Layers)
		}
	}
	return resolved, nil
}
