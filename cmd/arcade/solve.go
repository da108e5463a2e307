package main

func solve([]string) error { return errReported }
