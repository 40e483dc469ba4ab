use std::collections::HashMap;
use std::{env, fs, io, thread};

fn main() -> io::Result<()> {
    let folder = env::temp_dir().join("a");
    fs::create_dir_all(folder.join("b"))?;
    io::copy(&mut io::stdin(), &mut fs::File::create(folder.join("b/input"))?)?;
    fs::copy(folder.join("b/input"), "copy")?;
    fs::remove_dir_all(folder)?;
    thread::available_parallelism()?;
    let n: i64 = fs::read_to_string("copy")?.trim().parse().unwrap();
    let deep = thread::Builder::new().stack_size(1 << 28).spawn(move || HashMap::from([(0, 2 * n)])[&0])?;
    println!("{}", deep.join().unwrap());
    Ok(())
}
