package quaymaster;

import java.util.HashSet;
import java.util.Set;
import org.json.JSONObject;

/** What one node says of its group. The leader is null if it knows of none. */
record View(String leader, Set<String> inSync, String obstacle) {
    /** From the control socket's answer, which is null if there was none. */
    static View parse(String answer) {
        JSONObject group = answer == null ? null : new JSONObject(answer).optJSONObject("Group");
        if (group == null) {
            return new View(null, Set.of(), "it is not running");
        }
        String leader = null;
        Set<String> inSync = new HashSet<>();
        for (Object entry : group.getJSONArray("members")) {
            JSONObject member = (JSONObject) entry;
            if (member.getString("role").equals("Active")) {
                leader = member.getString("name");
            }
            if (member.getBoolean("is_in_sync")) {
                inSync.add(member.getString("name"));
            }
        }
        return new View(leader, inSync, group.optString("obstacle"));
    }
}
