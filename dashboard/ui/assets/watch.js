// Reloads the tab when the server says that its sign-in has ended, so that an idle tab stops showing students.
const RETRY_MS = 1000;
// The tab that signs out is on its way to the provider, and must be left to get there.
const GRACE_MS = 500;

// One for the tab, however often Streamlit draws the component.
let stop = () => {};
let watched = null;

function watch(token) {
  let socket;
  let timer;
  const connect = () => {
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/watch?token=${token}`);
    socket.onclose = () => {
      timer = setTimeout(connect, RETRY_MS);
    };
    socket.onmessage = () => {
      socket.onclose = null;
      timer = setTimeout(() => location.reload(), GRACE_MS);
    };
  };
  connect();
  return () => {
    clearTimeout(timer);
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
  };
}

export default function ({ data: token }) {
  if (token !== watched) {
    stop();
    watched = token;
    stop = token ? watch(token) : () => {};
  }
}
