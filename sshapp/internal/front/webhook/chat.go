package webhook

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"syscall"
	"time"

	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

const timeout = 10 * time.Second

// Check returns an error unless address is an HTTP or HTTPS URL. The error does not repeat the address, which is a secret.
func Check(address string) error {
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return errors.New("--webhook takes a URL that starts with https:// or http://")
	}
	return nil
}

// chat is the service at the other end of the webhook.
type chat struct {
	address string // a secret
	// retryUnit is the unit of retry_after in the body of an answer.
	retryUnit time.Duration
	clock     clock.Clock
	client    *http.Client
}

// discordPath matches a Discord webhook, on any of Discord's hosts or behind a proxy.
// Its groups are the path without /slack, and the version of the API.
var discordPath = regexp.MustCompile(`^(/api(?:/v(\d+))?/webhooks/\d+/[^/]+)(?:/slack)?/?$`)

func newChat(address string, c clock.Clock) chat {
	client := &http.Client{Timeout: timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	service := chat{address: address, retryUnit: time.Second, clock: c, client: client}
	u, err := url.Parse(address)
	if err != nil {
		return service
	}
	if discord := discordPath.FindStringSubmatch(u.Path); discord != nil {
		u.Path = discord[1] + "/slack" // Discord takes {"text": …} only there.
		service.address = u.String()
		// An address without a version means version 6. Discord counts in seconds from version 8 on.
		if version, _ := strconv.Atoi(discord[2]); version < 8 {
			service.retryUnit = time.Millisecond
		}
	}
	return service
}

// failure says why a post did not arrive. Its cause never contains the webhook's address, so it is safe to log.
type failure struct {
	cause       error
	temporary   bool
	rateLimited bool
	wait        time.Duration // how long the chat has asked us to wait, or 0
}

// post sends a text to the chat, and returns nil if the chat accepted it.
func (c chat) post(ctx context.Context, text string) *failure {
	body, _ := json.Marshal(map[string]string{"text": text}) // a string cannot fail
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.address, bytes.NewReader(body))
	if err != nil {
		return &failure{cause: errors.New("its address is no URL")}
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.client.Do(request)
	if err != nil {
		return &failure{cause: unreachable(err), temporary: true}
	}
	defer response.Body.Close()
	status := response.StatusCode
	if status < http.StatusMultipleChoices {
		return nil
	}
	return &failure{
		cause:     fmt.Errorf("status %d %s", status, http.StatusText(status)),
		temporary: status >= http.StatusInternalServerError, rateLimited: status == http.StatusTooManyRequests,
		wait: c.askedWait(response),
	}
}

// askedWait returns how long a response asks us to wait before trying again. It prefers the body to the headers, because Discord's headers
// can give a much shorter wait than the real one.
func (c chat) askedWait(response *http.Response) time.Duration {
	var body struct {
		RetryAfter float64 `json:"retry_after"`
	}
	var seconds float64
	header := cmp.Or(response.Header.Get("X-RateLimit-Reset-After"), response.Header.Get("Retry-After"))
	if json.NewDecoder(io.LimitReader(response.Body, 4096)).Decode(&body) == nil && body.RetryAfter > 0 {
		seconds = body.RetryAfter * c.retryUnit.Seconds()
	} else if at, err := http.ParseTime(header); err == nil {
		seconds = at.Sub(c.clock.Now()).Seconds()
	} else {
		seconds, _ = strconv.ParseFloat(header, 64) // a header that is no number asks for no wait
	}
	return time.Duration(min(seconds, longestWait.Seconds()) * float64(time.Second))
}

// unreachable turns an error of the HTTP client, which would quote the secret address, into one that is safe to log.
func unreachable(err error) error {
	var errno syscall.Errno
	switch {
	case os.IsTimeout(err):
		return fmt.Errorf("no answer within %v", timeout)
	case errors.As(err, new(*net.DNSError)):
		return errors.New("its host's name was not found")
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return errors.New("its certificate is not trusted")
	case errors.As(err, &errno):
		return errno
	default:
		return errors.New("the connection failed")
	}
}
