//! Headless Chromium, driven through its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::have;

/// Chromium talks on descriptors 3 and 4. By default it drops keys until it has drawn a page.
const START: &str = "exec chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --remote-debugging-pipe \
    --allow-pre-commit-input \"$@\" 3<&0 4>&1 >/dev/null 2>&1";
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Chromium {
    child: Child,
    answers: BufReader<ChildStdout>,
    calls: u64,
    session: Option<Value>,
    _profile: TempDir,
}

impl Chromium {
    /// `None` when it is not installed.
    pub fn start() -> Option<Self> {
        let profile = have("chromium").then(|| TempDir::new().unwrap())?;
        let mut command = Command::new("sh");
        command.args(["-c", START, "sh"]);
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        if profile.path().metadata().unwrap().uid() == 0 {
            command.arg("--no-sandbox");
        }
        let mut child = (command.stdin(Stdio::piped()).stdout(Stdio::piped()))
            .spawn()
            .unwrap();
        let mut chromium = Self {
            answers: BufReader::new(child.stdout.take().unwrap()),
            child,
            calls: 0,
            session: None,
            _profile: profile,
        };
        let tab = chromium.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        chromium.session = Some(chromium.call("Target.attachToTarget", attach)["sessionId"].take());
        chromium.call(
            "Emulation.setFocusEmulationEnabled",
            json!({"enabled": true}),
        );
        chromium.resize(1280, 800);
        Some(chromium)
    }

    /// Null when the call fails, as one may while a page is being left.
    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        write!(self.child.stdin.as_mut().unwrap(), "{call}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            bytes.pop().expect("Chromium is running");
            let mut answer: Value = serde_json::from_slice(&bytes).unwrap();
            if answer["id"] == self.calls {
                return answer["result"].take();
            }
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Runs a script at the start of each page that is opened from now on.
    pub fn on_every_page(&mut self, script: &str) {
        self.call("Page.enable", json!({}));
        let source = json!({"source": script});
        self.call("Page.addScriptToEvaluateOnNewDocument", source);
    }

    /// What an expression gives. It may use `all(selector)` and `one(selector)`.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let expression = format!(
            "{{ const all = (it) => [...document.querySelectorAll(it)], one = (it) => all(it)[0]; {expression} }}"
        );
        let mut answer = self.call(
            "Runtime.evaluate",
            json!({"expression": expression, "returnByValue": true}),
        );
        assert!(
            answer["exceptionDetails"].is_null(),
            "{expression}: {answer}"
        );
        answer["result"]["value"].take()
    }

    pub fn text(&mut self, selector: &str) -> String {
        let text = self.evaluate(&format!(
            "all({selector:?}).map((it) => it.innerText).join('\\n')"
        ));
        text.as_str().unwrap().to_owned()
    }

    /// Does something that leads to another page, and waits for that page.
    pub fn leave(&mut self, by: impl FnOnce(&mut Self)) {
        self.evaluate(
            "window.isLeft = true; addEventListener('pagehide', () => window.isLeft = false)",
        );
        by(self);
        let started = Instant::now();
        while self.evaluate("!window.isLeft && document.readyState == 'complete'") != true {
            assert!(
                started.elapsed() < PATIENCE,
                "still at: {}",
                self.text("body")
            );
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub fn open(&mut self, url: &str) {
        self.leave(|it| _ = it.call("Page.navigate", json!({"url": url})));
    }

    /// Leaves the page by running this script.
    pub fn go(&mut self, script: &str) {
        self.leave(|it| _ = it.evaluate(script));
    }

    /// Presses a key for each character. A line end is Enter, and a tab is Tab.
    pub fn type_keys(&mut self, keys: &str) {
        for c in keys.chars() {
            let mut event = match c {
                '\n' => json!({"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}),
                '\t' => json!({"key": "Tab", "windowsVirtualKeyCode": 9}),
                _ => json!({"key": c, "text": c}),
            };
            for kind in ["keyDown", "keyUp"] {
                event["type"] = kind.into();
                self.call("Input.dispatchKeyEvent", event.clone());
            }
        }
    }

    /// The text of the page as it is printed, without spaces.
    pub fn printed(&mut self) -> String {
        let printed = self.call("Page.printToPDF", json!({}));
        let mut decode = assert_cmd::Command::new("base64");
        decode
            .arg("-d")
            .write_stdin(printed["data"].as_str().unwrap());
        let text = pdf_extract::extract_text_from_mem(&decode.output().unwrap().stdout);
        text.unwrap().split_whitespace().collect()
    }
}

impl Drop for Chromium {
    /// Chromium ends when its pipe is closed.
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}
