package keys

// The keys that mean much the same on every screen. A screen gives them its own help.
var (
	Right     = New("right", "l")
	Left      = New("left", "h")
	JumpRight = New("]", "shift+right")
	JumpLeft  = New("[", "shift+left")
	First     = New("g", "home")
	Last      = New("G", "end")
	Play      = New(" ").WithHelp("space", "play, or pause").WithHint("space", "play")
	Suspend   = New("ctrl+z")
	Interrupt = New("ctrl+c").WithHint("ctrl-c", "quit")
)

// The debugger's keys that work in every view, and that footers name.
var (
	NextSentence = New(".").WithHelp(". ,", "open the next or previous sentence").WithHint(".", "next sentence")
	TypeSentence = New("i").WithHint("i", "type a sentence").
			WithHelp("i", "type a sentence, or a bracketed tree as gold")
	NextParser  = New("p").WithHelp("p", "switch to the model's next parser").WithHint("p", "parser")
	Why         = New("w").WithHelp("w", "ask why a bracket is wrong").WithHint("w", "why")
	SelectWords = New("s").WithHelp("s", "select words, to ask why about any bracket").WithHint("s", "select words")
	Undo        = New("u").WithHelp("u", "undo the last what-if").WithHint("u", "undo")
	NextView    = New("v").WithHelp("v V", "go to the next or previous view").WithHint("v", "view")
	Plain       = New("P").WithHelp("P", "change between the plain layout and the full one").WithHint("P", "plain")
	NextPane    = New("tab").WithHint("tab", "pane")
	Down        = New("down", "j").WithHint("↑↓", "select").
			WithHelp("↑ ↓  k j", "select a row, or scroll; Page Up and Page Down too")
	Up       = New("up", "k")
	PageDown = New("pgdown").WithHint("pgdn", "page")
	PageUp   = New("pgup")
	Enter    = New("enter").WithHelp("enter", "open the selected row").WithHint("enter", "open")
	Zoom     = New("z").WithHelp("z", "zoom the focused pane, which unfolds it").WithHint("z", "zoom")
	Find     = New("/").WithHelp("/", "find text").WithHint("/", "find")
	Command  = New(":").WithHelp(":", "type a command; Tab completes, and ↑ recalls").WithHint(":", "command")
	Help     = New("?").WithHelp("?", "show this help").WithHint("?", "help")
	Close    = New("esc").WithHint("esc", "close").
			WithHelp("esc  q", "close what is on top; then q, or Ctrl-C, quits")
	Quit = New("q").WithHint("q", "quit")
)
