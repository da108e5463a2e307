package e2e

import (
	"testing"
)

func TestACapitalMIsRefusedAsUnclear(t *testing.T) {
	t.Parallel()
	a := start(t, adminKeys(t, "boss"))
	dee := a.player("dee")
	a.key("boss").fails("admin ban dee --for 1M", 2, "months or minutes")
	a.key("boss").fails("admin players --since 1M", 2, "months or minutes")
	dee.ok("who")
}
