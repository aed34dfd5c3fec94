//! A port whose connections go on to a server untouched, or to the test.

use std::io;
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

enum Route {
    Server(SocketAddr),
    Test(mpsc::Sender<TcpStream>),
    Closed,
}

pub struct Door {
    pub address: SocketAddr,
    route: Arc<Mutex<Route>>,
}

impl Door {
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let route = Arc::new(Mutex::new(Route::Test(mpsc::channel().0)));
        let door = Self { address: listener.local_addr().unwrap(), route: route.clone() };
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                match &*route.lock().unwrap() {
                    Route::Server(server) => drop(splice(client, *server)),
                    Route::Test(test) => drop(test.send(client)),
                    Route::Closed => return,
                }
            }
        });
        door
    }

    pub fn lead_to(&self, server: SocketAddr) {
        *self.route.lock().unwrap() = Route::Server(server);
    }

    /// Once the result is dropped, connections are closed as they arrive.
    pub fn intercept(&self) -> mpsc::Receiver<TcpStream> {
        let (test, connections) = mpsc::channel();
        *self.route.lock().unwrap() = Route::Test(test);
        connections
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        // The lock keeps the port ours until this connection has woken its thread.
        let mut route = self.route.lock().unwrap();
        *route = Route::Closed;
        let _ = TcpStream::connect(self.address);
    }
}

fn splice(client: TcpStream, server: SocketAddr) -> io::Result<()> {
    let (client, server) = (Arc::new(client), Arc::new(TcpStream::connect(server)?));
    for (from, to) in [(client.clone(), server.clone()), (server, client)] {
        to.set_nodelay(true)?;
        thread::spawn(move || {
            let _ = io::copy(&mut &*from, &mut &*to);
            to.shutdown(Shutdown::Write)
        });
    }
    Ok(())
}
