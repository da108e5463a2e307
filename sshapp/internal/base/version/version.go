// Package version has the arcade's version number. The packages are built from the same file.
package version

import (
	_ "embed"
	"strings"
)

//go:embed VERSION
var file string

// Number returns it, such as 1.2.3.
func Number() string { return strings.TrimSpace(file) }
