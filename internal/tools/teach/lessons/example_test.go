package lessons_test

import (
	"context"
	"fmt"
	"log"

	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/sessions"
)

func Example() {
	lesson, err := lessons.Read("example", `# Shifting
## The first step
:step
? Which word is next?
= {queue[0].word}
  The last step moved “{stack[-1].word}” to the stack.
@hint Look at q0.`)
	if err != nil {
		log.Fatal(err)
	}
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	player, err := lessons.Start(ctx, lesson, sessions.Config{Model: model})
	if err != nil {
		log.Fatal(err)
	}
	if err := player.Open(ctx, 1); err != nil {
		log.Fatal(err)
	}
	for _, answer := range []string{"dog", "has"} {
		if err := player.Answer(ctx, answer); err != nil {
			log.Print(err)
		}
		fmt.Println(player.Page().Reply.Right, player.Page().Reply.Explanation)
	}
	player.Session().Close()
	// Output:
	// false Look at q0.
	// true The last step moved “John” to the stack.
}
