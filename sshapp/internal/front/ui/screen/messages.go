package screen

// Quit ends the session.
type Quit struct{}

// Ring rings the terminal's bell, if the player has asked for a bell.
type Ring struct{}

// Copy puts a text on the player's clipboard, if their terminal allows that.
type Copy string

// Work is slow work, such as waiting for the disk, which the model runs on another goroutine. The work must not touch
// any screen. The function that it returns is called back on the model's goroutine, and so may change any screen.
type Work func() (finish func())
