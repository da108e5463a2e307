package outcome

import (
	"strings"
	"testing"

	"github.com/arcade/arcade/sshapp/internal/backend/runs"
)

func TestOnlyASavedRunIsCalledSaved(t *testing.T) {
	for saving, warns := range map[runs.Saving]bool{
		runs.Saved: false, runs.Pending: false, runs.NotKept: false, runs.Failing: true, runs.Lost: true, runs.OverLimit: true,
	} {
		warning, detail := Saving(&runs.Report{Saving: saving})
		if strings.HasPrefix(detail, "Saved") != (saving == runs.Saved) || (warning != "") != warns {
			t.Errorf("state %v is put as %q, %q", saving, warning, detail)
		}
	}
}
