package screen

import "slices"

// maxScreens bounds a session's memory, since screens can go on opening each other for ever.
const maxScreens = 8

// Stack holds a session's open screens, with the lobby at the bottom. It calls their Shown, Hidden and Closed methods.
type Stack struct{ screens []Screen }

// Start fills an empty stack, from the bottom up, and shows the last screen.
func (s *Stack) Start(screens ...Screen) {
	s.screens = screens
	s.Top().Shown()
}

// Top returns the screen that is in view.
func (s *Stack) Top() Screen { return s.screens[len(s.screens)-1] }

// IsOpen reports whether a screen is anywhere on the stack.
func (s *Stack) IsOpen(screen Screen) bool { return slices.Contains(s.screens, screen) }

// Depth returns the number of open screens.
func (s *Stack) Depth() int { return len(s.screens) }

// Push opens a screen on top of the others. If the stack is full, the oldest screen above the bottom one is closed.
func (s *Stack) Push(next Screen) {
	s.Top().Hidden()
	if len(s.screens) == maxScreens {
		s.screens[1].Closed()
		s.screens = slices.Delete(s.screens, 1, 2)
	}
	s.screens = append(s.screens, next)
	next.Shown()
}

// Back closes the top screen, and shows the screen beneath.
func (s *Stack) Back() {
	s.Pop()
	s.Top().Shown()
}

// Pop closes the top screen without showing the screen beneath. It is for the end of a session.
func (s *Stack) Pop() {
	top := s.Top()
	s.screens = slices.Delete(s.screens, len(s.screens)-1, len(s.screens))
	top.Hidden()
	top.Closed()
}

// Replace puts next in the place of old, and does nothing if old is not open.
// It does not call old's Closed method, so that old can hand what it holds over to next.
func (s *Stack) Replace(old, next Screen) {
	i := slices.Index(s.screens, old)
	if i < 0 {
		return
	}
	s.screens[i] = next
	if next == s.Top() {
		next.Shown()
		next.Refresh()
	} else {
		next.Hidden()
	}
}

// CloseWhere closes every screen beneath the top for which matches returns true.
func (s *Stack) CloseWhere(matches func(Screen) bool) {
	if len(s.screens) == 0 {
		return
	}
	top := s.Top()
	s.screens = slices.DeleteFunc(s.screens, func(other Screen) bool {
		if other == top || !matches(other) {
			return false
		}
		other.Closed()
		return true
	})
}
