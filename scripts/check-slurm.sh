#!/usr/bin/env bash
# Runs the Slurm recipe of docs/cluster.md on a real Slurm with one node. It needs root, and
# Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# Start again in a network namespace that has only loopback, so that no daemon listens outside.
network=$(readlink /proc/self/ns/net)
if [[ ${OUTER_NETWORK:-$network} == "$network" ]]; then
    OUTER_NETWORK=$network unshare --net "$0"
    exit
fi
ip link set lo up
# With no second address, name lookups fail.
ip addr add 127.0.0.2/8 dev lo

cd "$scratch"
mkdir state spool
export SLURM_CONF=$scratch/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
SlurmctldLogFile=$scratch/slurmctld.log
SlurmdLogFile=$scratch/slurmd.log
JobCompType=jobcomp/filetxt
JobCompLoc=$scratch/endings
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MailProg=/bin/true
NodeName=n1 NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=32 RealMemory=40000
PartitionName=main Nodes=n1 Default=YES State=UP
CONF
# With cgroup v2, slurmd needs dbus, which a container lacks. Nothing here uses cgroups.
echo CgroupPlugin=cgroup/v1 >cgroup.conf

# wait_until COMMAND...
wait_until() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        if ((SECONDS > deadline)); then
            echo "gave up waiting for: $*" >&2
            tail ./*.log >&2
            exit 1
        fi
        sleep 0.2
    done
}
is_node_idle() { [[ $(sinfo --noheader --format=%T) == idle ]]; }
is_queue_empty() { [[ -z $(squeue --noheader) ]]; }

daemons=()
trap 'kill "${daemons[@]}" || true; wait; rm -r "$scratch"' EXIT
(umask 077 && head -c 128 /dev/urandom >munge.key)
munged --foreground --force --key-file="$scratch/munge.key" --socket="$scratch/munge.socket" \
    --pid-file="$scratch/munge.pid" --seed-file="$scratch/munge.seed" &>munge.log &
daemons+=($!)
wait_until test -S munge.socket
slurmctld -D -c &>/dev/null &
daemons+=($!)
slurmd -D -N n1 &>/dev/null &
daemons+=($!)
wait_until is_node_idle

if eval "$(step Slurm | sed 's/tasks=4/tasks=1001/')"; then exit 1; fi
wait_until is_queue_empty
expect "Merges after a refused array" "$(find . -name q18.total | wc -l)" 0

echo damage >q18/1.journal
eval "$(step Slurm)"
wait_until is_queue_empty
expect "Failed tasks" "$(sed -n 's/.*JobState=FAILED.*ArrayTaskId=\([0-9]*\).*/\1/p' endings)" 1
expect "The failed task's next shard" "$(grep -c '^5/6 ' logs18/1.log)" 1
expect "Merge, with a failed shard" "$(grep -o '^error: [^:]*' q18.total)" "error: q18/1.journal, line 1"
expect "Logs with the machine's name" "$(grep -rlw "$(hostname)" logs18 | wc -l)" 4
expect "Files to publish with a name" "$(grep -rlw -e "$(hostname -s)" -e n1 q18 | wc -l)" 0

rm q18/1.journal
# shellcheck disable=SC2016 # The task expands it.
eval "$(step Slurm | sed 's/--journal/--host \\$SLURMD_NODENAME &/')"
wait_until is_queue_empty
expect Merge "$(<q18.total)" "$(published 18)"
expect "The node's name" "$(grep -l ' host=n1 ' q18/*.journal)" q18/1.journal
