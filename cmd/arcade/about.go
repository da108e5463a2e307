package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/arcade/arcade/sshapp"
)

func describeVersion() string {
	return fmt.Sprintf("arcade %s (%s, %s/%s)", sshapp.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "print the version", Args: atMost(0),
		Run: func(*cobra.Command, []string) { fmt.Println(describeVersion()) },
	}
}

func completionCommand() *cobra.Command {
	shells := []string{"bash", "zsh", "fish"}
	return &cobra.Command{
		Use: "completion bash|zsh|fish", Short: "write a script that completes commands",
		Long:      "Writes a script for your shell. To try it in bash: source <(arcade completion bash)",
		ValidArgs: shells, Args: atMost(1),
		RunE: func(c *cobra.Command, args []string) error {
			switch shell := strings.Join(args, ""); shell {
			case "":
				return usageError("which shell? arcade completion takes bash, zsh or fish")
			case "bash":
				return c.Root().GenBashCompletionV2(os.Stdout, true)
			case "zsh":
				return c.Root().GenZshCompletion(os.Stdout)
			case "fish":
				return c.Root().GenFishCompletion(os.Stdout, true)
			default:
				return unknown("completion for", shell, shells)
			}
		},
	}
}

func manCommand() *cobra.Command {
	return &cobra.Command{
		Use: "man", Short: "write the manual page", Long: "Writes the manual page. To read it: arcade man | man -l -", Args: atMost(0),
		RunE: func(c *cobra.Command, _ []string) error {
			_, err := io.WriteString(os.Stdout, manPage(c.Root()))
			return err
		},
	}
}

// manPage builds the manual page, in roff, from the help of each command, so that the two cannot disagree.
func manPage(root *cobra.Command) string {
	verbatim := strings.NewReplacer(`\`, `\e`, "-", `\-`, "\n.", "\n\\&.", "\n'", "\n\\&'")
	var page strings.Builder
	fmt.Fprintf(&page, ".TH ARCADE 1\n.SH NAME\narcade \\- %s\n.SH SYNOPSIS\n.B arcade\n.I COMMAND\n.SH COMMANDS\n", root.Short)
	for _, c := range root.Commands() {
		if !c.IsAvailableCommand() {
			continue
		}
		fmt.Fprintf(&page, ".SS \"arcade %s\"\n", verbatim.Replace(c.Use))
		for line := range strings.Lines(cmp.Or(c.Long, c.Short)) {
			if term, text, found := strings.Cut(strings.TrimSpace(line), "  "); found {
				line = fmt.Sprintf(".TP\n\\fB%s\\fR\n%s\n.PP", verbatim.Replace(term), verbatim.Replace(strings.TrimSpace(text)))
			} else {
				line = verbatim.Replace(line)
			}
			fmt.Fprintln(&page, strings.TrimSpace(line))
		}
		c.LocalFlags().VisitAll(func(f *pflag.Flag) {
			value, usage := pflag.UnquoteUsage(f)
			fmt.Fprintf(&page, ".TP\n\\fB\\-\\-%s\\fR \\fI%s\\fR\n%s\n", verbatim.Replace(f.Name), value, verbatim.Replace(usage))
		})
	}
	return page.String() + manEnd
}

const manEnd = `.SH ENVIRONMENT
.TP
.B ARCADE_*
Each flag of serve, in capitals and with underscores. All commands read ARCADE_DATA.
.TP
.B XDG_DATA_HOME
Holds the default data folder.
.TP
.B TMPDIR
Holds a temporary copy of a backup while it is piped or checked.
.TP
.B ACCESSIBLE
Makes play use plain lines of text, as with --text.
.SH FILES
.TP
.I ~/.local/share/arcade
The default data folder.
.TP
.I /var/lib/arcade
The service's data folder. admin uses it if the default one has no database.
.TP
.I /etc/arcade/arcade.env
The service's variables.
.SH EXIT STATUS
0 for done, 1 for failed and 2 for wrong usage. Under systemd, serve exits with 78 if a port is taken.
.SH SEE ALSO
The guides in /usr/share/doc/arcade.
`
