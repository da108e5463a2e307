package e2e

import (
	"testing"
)

func TestAChangeInOneWindowTouchesOneSetting(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob := a.player("ada"), a.player("bob")
	lobby := ada.open("").see("Settings")
	steering := ada.open("").choose("Settings").choose("Steering keys")
	stale := ada.open("").choose("Settings").pressUntil(down, "▸ Watching")
	ada.open("").choose("Settings").choose("Watching")

	lobby.press("u")
	steering.press("ijkl")
	stale.press(enter) // it still shows "allowed", so this too means off
	bob.open("watch ada").ends(1, "turned watching off")
	contains(t, ada.ok("export"), `"ascii":true`, `"ijkl"`)
}
