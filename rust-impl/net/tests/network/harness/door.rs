//! A port whose connections go on to a server untouched, or to the test.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

/// Moves the bytes of one direction.
type Pump = fn(&TcpStream, &TcpStream);

enum Route {
    Server(SocketAddr, Pump),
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
                    Route::Server(server, pump) => drop(splice(client, *server, *pump)),
                    Route::Test(test) => drop(test.send(client)),
                    Route::Closed => return,
                }
            }
        });
        door
    }

    pub fn lead_to(&self, server: SocketAddr) {
        *self.route.lock().unwrap() = Route::Server(server, at_once);
    }

    /// At 1 Mbit/s each way, behind a buffer that takes everything.
    pub fn lead_slowly_to(&self, server: SocketAddr) {
        *self.route.lock().unwrap() = Route::Server(server, slowly);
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

fn splice(client: TcpStream, server: SocketAddr, pump: Pump) -> io::Result<()> {
    let (client, server) = (Arc::new(client), Arc::new(TcpStream::connect(server)?));
    for (from, to) in [(client.clone(), server.clone()), (server, client)] {
        to.set_nodelay(true)?;
        thread::spawn(move || {
            pump(&from, &to);
            to.shutdown(Shutdown::Write)
        });
    }
    Ok(())
}

fn at_once(mut from: &TcpStream, mut to: &TcpStream) {
    let _ = io::copy(&mut from, &mut to);
}

fn slowly(mut from: &TcpStream, mut to: &TcpStream) {
    let (buffer, buffered) = mpsc::channel::<Vec<u8>>();
    thread::scope(|scope| {
        scope.spawn(move || {
            buffered.into_iter().try_for_each(|bytes| {
                thread::sleep(Duration::from_micros(8 * bytes.len() as u64));
                to.write_all(&bytes)
            })
        });
        let mut bytes = [0; 16 << 10];
        while let Ok(read @ 1..) = from.read(&mut bytes) {
            let _ = buffer.send(bytes[..read].to_vec());
        }
        drop(buffer);
    });
}
