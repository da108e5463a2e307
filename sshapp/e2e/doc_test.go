// Package e2e tests the arcade from outside: a real server on loopback, a real
// store, and emulated terminals that are read as a player reads them.
package e2e
