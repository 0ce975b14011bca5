// Package pretrained runs a frozen BERT, RoBERTa or XLM-R, and gives a vector
// for each word of a sentence.
//
//	source := pretrained.Source{Name: "FacebookAI/roberta-base"}
//	encoder, err := pretrained.Open(ctx, source, pretrained.Options{Layers: []int{6, 9}})
//	...
//	vectors, err := encoder.Encode(ctx, [][]string{{"Owls", "hoot", "."}, {"Owls", pretrained.Mask, "."}})
//
// Here vectors[0] holds three words one after another, each as its state after
// layer 6 and then its state after layer 9. Store [Encoder.Source] with whatever
// you train on the vectors, and give it to [Open] to get the very same encoder.
package pretrained
