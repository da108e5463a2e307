// Package version holds the arcade's version number. It comes from the file VERSION, which the build of the release packages also reads.
package version

import (
	_ "embed"
	"strings"
)

//go:embed VERSION
var file string

// Number returns the version number, such as "1.2.3".
func Number() string { return strings.TrimSpace(file) }
