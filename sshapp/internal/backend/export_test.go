package backend

import "github.com/arcade/arcade/persist"

// Store lets tests read and damage what the back end has stored.
func (b *Backend) Store() *persist.Store { return b.store }
