# Runs each job on a real file system with too little room, then with enough.
set -eux
disk=$1 empty=$2 sample=$3
mount -t tmpfs -o size=200m tmpfs "$disk"
cp -r "$empty" "$disk/home"
export NIGHTCLERK_HOME=$disk/home

starved() {
  room=$1; shift
  head -c "$room" /dev/zero > "$disk/room"
  cat /dev/zero > "$disk/filler" || true
  rm "$disk/room"
  status=0; said=$(nightclerk "$@" 2>&1) || status=$?
  echo "$said"
  [ "$status" = 1 ]
  [[ $said != *Traceback* && $(tail -n 1 <<< "$said") == *"o space left"* ]]
  rm "$disk/filler"
}

for room in 0 400K; do starved $room ingest "$sample/law"; done
nightclerk ingest "$sample/law"
for room in 0 80K; do starved $room index; done
nightclerk index
starved 4K ask --file "$sample/questions.csv"
nightclerk ask --file "$sample/questions.csv"
for room in 0 48K; do starved $room answer; done
nightclerk answer
nightclerk audit verify
counts=$(nightclerk sql --json "SELECT count(*) AS memos, count(DISTINCT id) AS ids FROM memos WHERE status <> 'failed'")
[ "$counts" = '{"memos": 4, "ids": 4}' ]
