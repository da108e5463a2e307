//go:build !unix

package solver

import "os"

func giveToOwnerOf(string, *os.File) {}
