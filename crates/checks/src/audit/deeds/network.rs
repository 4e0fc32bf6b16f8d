//! What a command takes from the network, and gives to it.

use skillpeek_source::paths::file_name;

use super::call::Call;
use super::deed::is_among;
use super::places::{host_of, is_host, is_local};

const WEB_CLIENTS: &str = "curl wget http https xh aria2c iwr irm invoke-webrequest invoke-restmethod";
const CURL_VALUES: &str = "-o -H -d -F -T -X -u -A -e -b -c -w -m -K --output --header --data --data-binary --data-raw --json \
                           --data-urlencode --form --upload-file --request --user --max-time --cacert --cert --key -OutFile";
const SSH_VALUES: &str = "-i -p -P -o -l -e -F -J -L -R -D -w --exclude --include";
const UPLOADS: &str = "--data --data-binary --data-raw --data-urlencode --form --upload-file --json --post-data --post-file \
                       --body-data --body-file -Body -InFile";

#[derive(Default)]
pub struct Traffic<'a> {
    /// As they were written, with any variables.
    pub addresses: Vec<&'a str>,
    pub fetches: bool,
    pub sends: bool,
    /// The file that what is fetched goes into.
    pub saved_as: Option<&'a str>,
}

/// `is_fed` if a pipe or a file is its input.
pub fn traffic<'a>(call: &Call<'a>, is_fed: bool) -> Traffic<'a> {
    let mut traffic = if call.is(WEB_CLIENTS) {
        web(call)
    } else if call.is("scp rsync sftp") {
        let operands = call.operands(SSH_VALUES);
        let is_remote =
            |word: &&str| word.split_once(':').is_some_and(|(host, _)| host.len() > 1 && !host.contains('/'));
        let sends = operands.last().is_some_and(is_remote);
        Traffic { addresses: operands.into_iter().filter(is_remote).collect(), sends, ..Traffic::default() }
    } else if call.is("ssh nc ncat netcat telnet socat") && !call.has("-l -z -zv") {
        let addresses = Vec::from_iter(call.operands(SSH_VALUES).into_iter().take(1));
        Traffic { addresses, fetches: true, sends: is_fed, saved_as: None }
    } else if call.is("dig nslookup host ping") {
        // A name that is put together carries data to whoever answers for its domain.
        let addresses = call.operands("-c -t");
        let sends = addresses.iter().any(|name| name.contains("$()."));
        Traffic { addresses, fetches: true, sends, saved_as: None }
    } else if call.is("mail mailx sendmail mutt") {
        Traffic { addresses: call.operands("-s -a"), sends: is_fed, ..Traffic::default() }
    } else if call.is_any(&[
        "aws s3 cp",
        "aws s3 sync",
        "gsutil cp",
        "gsutil rsync",
        "rclone copy",
        "rclone sync",
        "git push",
    ]) {
        let operands = call.operands("");
        let target = if call.is("git") { operands.get(1) } else { operands.last() };
        let addresses =
            Vec::from_iter(target.copied().filter(|it| it.contains("://") || it.contains(':') && !call.is("git")));
        Traffic { addresses, sends: true, ..Traffic::default() }
    } else if call.is_any(&["gh gist create"]) {
        return Traffic { sends: true, ..Traffic::default() };
    } else {
        return Traffic::default();
    };
    traffic.addresses.retain(|address| !is_local(address));
    if traffic.addresses.is_empty() { Traffic::default() } else { traffic }
}

fn web<'a>(call: &Call<'a>) -> Traffic<'a> {
    let is_address =
        |word: &&str| word.contains("://") || word.starts_with(['$', '<']) || is_host(host_of(word)) || is_local(word);
    let is_wget = call.is("wget");
    let mut addresses = call.operands(if is_wget { "-O -o -P --header" } else { CURL_VALUES });
    addresses.retain(is_address);
    // HTTPie takes its method as the first word.
    let posts = call.arguments.first().is_some_and(|method| is_among(method, "POST PUT PATCH"));
    let is_attached = |word: &&str| ["-d@", "-d$", "-d{"].iter().any(|start| word.starts_with(start));
    let uploads =
        call.has(UPLOADS) || call.is("curl") && (call.has_letter("dFT") || call.arguments.iter().any(is_attached));
    let carries_output = addresses.iter().any(|it| it.split_once('?').is_some_and(|(_, query)| query.contains("$()")));
    let sends = uploads || carries_output || posts;
    let named = call.value(if is_wget { "-O --output-document" } else { "-o --output -OutFile" });
    let keeps_name = is_wget && !call.arguments.iter().any(|it| it.ends_with("O-")) || call.has_letter("O");
    let own = addresses.first().map(|address| file_name(address)).filter(|_| keeps_name);
    Traffic { saved_as: named.or(own).filter(|name| *name != "-"), addresses, fetches: true, sends }
}
