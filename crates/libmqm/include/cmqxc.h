/* Generated from Quaymaster's tables. Do not edit. */
#ifndef MQXC_INCLUDED
#define MQXC_INCLUDED

#include "cmqc.h"

#ifdef __cplusplus
extern "C" {
#endif

#define MQXPDA_NONE "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
#define MQXPDA_NONE_ARRAY '\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0'
#define MQXUA_NONE "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
#define MQXUA_NONE_ARRAY '\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0','\0'
#define MQCAFTY_NONE 0
#define MQCAFTY_PREFERRED 1
#define MQCDC_NO_SENDER_CONVERSION 0
#define MQCDC_SENDER_CONVERSION 1
#define MQCF_NONE 0
#define MQCF_DIST_LISTS 1
#define MQCHT_SENDER 1
#define MQCHT_SERVER 2
#define MQCHT_RECEIVER 3
#define MQCHT_REQUESTER 4
#define MQCHT_ALL 5
#define MQCHT_CLNTCONN 6
#define MQCHT_SVRCONN 7
#define MQCHT_CLUSRCVR 8
#define MQCHT_CLUSSDR 9
#define MQCHT_MQTT 10
#define MQCHT_AMQP 11
#define MQCOMPRESS_NOT_AVAILABLE (-1)
#define MQCOMPRESS_NONE 0
#define MQCOMPRESS_RLE 1
#define MQCOMPRESS_ZLIBFAST 2
#define MQCOMPRESS_ZLIBHIGH 4
#define MQCOMPRESS_SYSTEM 8
#define MQCOMPRESS_LZ4FAST 16
#define MQCOMPRESS_LZ4HIGH 32
#define MQCOMPRESS_ANY 268435455
#define MQCXP_VERSION_1 1
#define MQCXP_VERSION_2 2
#define MQCXP_VERSION_3 3
#define MQCXP_LENGTH_3 156
#define MQKAI_AUTO (-1)
#define MQMCAT_PROCESS 1
#define MQMCAT_THREAD 2
#define MQMCEV_PACKET_LOSS 1
#define MQMCEV_HEARTBEAT_TIMEOUT 2
#define MQMCEV_VERSION_CONFLICT 3
#define MQMCEV_RELIABILITY 4
#define MQMCEV_CLOSED_TRANS 5
#define MQMCEV_STREAM_ERROR 6
#define MQMCEV_NEW_SOURCE 10
#define MQMCEV_RECEIVE_QUEUE_TRIMMED 11
#define MQMCEV_PACKET_LOSS_NACK_EXPIRE 12
#define MQMCEV_ACK_RETRIES_EXCEEDED 13
#define MQMCEV_STREAM_SUSPEND_NACK 14
#define MQMCEV_STREAM_RESUME_NACK 15
#define MQMCEV_STREAM_EXPELLED 16
#define MQMCEV_FIRST_MESSAGE 20
#define MQMCEV_LATE_JOIN_FAILURE 21
#define MQMCEV_MESSAGE_LOSS 22
#define MQMCEV_SEND_PACKET_FAILURE 23
#define MQMCEV_REPAIR_DELAY 24
#define MQMCEV_MEMORY_ALERT_ON 25
#define MQMCEV_MEMORY_ALERT_OFF 26
#define MQMCEV_NACK_ALERT_ON 27
#define MQMCEV_NACK_ALERT_OFF 28
#define MQMCEV_REPAIR_ALERT_ON 29
#define MQMCEV_REPAIR_ALERT_OFF 30
#define MQMCEV_RELIABILITY_CHANGED 31
#define MQMCEV_SHM_DEST_UNUSABLE 80
#define MQMCEV_SHM_PORT_UNUSABLE 81
#define MQMCEV_CCT_GETTIME_FAILED 110
#define MQMCEV_DEST_INTERFACE_FAILURE 120
#define MQMCEV_DEST_INTERFACE_FAILOVER 121
#define MQMCEV_PORT_INTERFACE_FAILURE 122
#define MQMCEV_PORT_INTERFACE_FAILOVER 123
#define MQNPMS_NORMAL 1
#define MQNPMS_FAST 2
#define MQPA_DEFAULT 1
#define MQPA_CONTEXT 2
#define MQPA_ONLY_MCA 3
#define MQPA_ALTERNATE_OR_MCA 4
#define MQPROTO_MQTTV3 1
#define MQPROTO_HTTP 2
#define MQPROTO_AMQP 3
#define MQPROTO_MQTTV311 4
#define MQQS_UNKNOWN (-1)
#define MQQS_UNPROTECTED 0
#define MQQS_HYBMLKEM 1
#define MQQS_MLKEM 2
#define MQQSR_OPTIONAL 0
#define MQQSR_REQUIRED 1
#define MQRCN_NO 0
#define MQRCN_YES 1
#define MQRCN_Q_MGR 2
#define MQRCN_DISABLED 3
#define MQSCA_REQUIRED 0
#define MQSCA_OPTIONAL 1
#define MQSCA_NEVER_REQUIRED 2
#define MQSECPROT_NONE 0
#define MQSECPROT_SSLV30 1
#define MQSECPROT_TLSV10 2
#define MQSECPROT_TLSV12 4
#define MQSECPROT_TLSV13 8
#define MQSPL_PASSTHRU 0
#define MQSPL_REMOVE 1
#define MQSPL_AS_POLICY 2
#define MQXCC_FAILED (-8)
#define MQXCC_REQUEST_ACK (-7)
#define MQXCC_CLOSE_CHANNEL (-6)
#define MQXCC_SUPPRESS_EXIT (-5)
#define MQXCC_SEND_SEC_MSG (-4)
#define MQXCC_SEND_AND_REQUEST_SEC_MSG (-3)
#define MQXCC_SKIP_FUNCTION (-2)
#define MQXCC_SUPPRESS_FUNCTION (-1)
#define MQXCC_OK 0
#define MQXPT_ALL (-1)
#define MQXPT_LOCAL 0
#define MQXPT_LU62 1
#define MQXPT_TCP 2
#define MQXPT_NETBIOS 3
#define MQXPT_SPX 4
#define MQXPT_DECNET 5
#define MQXPT_UDP 6
#define MQXR_BEFORE 1
#define MQXR_AFTER 2
#define MQXR_CONNECTION 3
#define MQXR_BEFORE_CONVERT 4
#define MQXR_INIT 11
#define MQXR_TERM 12
#define MQXR_MSG 13
#define MQXR_XMIT 14
#define MQXR_SEC_MSG 15
#define MQXR_INIT_SEC 16
#define MQXR_RETRY 17
#define MQXR_AUTO_CLUSSDR 18
#define MQXR_AUTO_RECEIVER 19
#define MQXR_CLWL_OPEN 20
#define MQXR_CLWL_PUT 21
#define MQXR_CLWL_MOVE 22
#define MQXR_CLWL_REPOS 23
#define MQXR_CLWL_REPOS_MOVE 24
#define MQXR_END_BATCH 25
#define MQXR_ACK_RECEIVED 26
#define MQXR_AUTO_SVRCONN 27
#define MQXR_AUTO_CLUSRCVR 28
#define MQXR_SEC_PARMS 29
#define MQXR_PUBLICATION 30
#define MQXR_PRECONNECT 31
#define MQXR2_DEFAULT_CONTINUATION 0
#define MQXR2_PUT_WITH_DEF_ACTION 0
#define MQXR2_STATIC_CACHE 0
#define MQXR2_USE_AGENT_BUFFER 0
#define MQXR2_PUT_WITH_DEF_USERID 1
#define MQXR2_PUT_WITH_MSG_USERID 2
#define MQXR2_USE_EXIT_BUFFER 4
#define MQXR2_CONTINUE_CHAIN 8
#define MQXR2_SUPPRESS_CHAIN 16
#define MQXR2_DYNAMIC_CACHE 32
#define MQXT_API_CROSSING_EXIT 1
#define MQXT_API_EXIT 2
#define MQXT_CHANNEL_SEC_EXIT 11
#define MQXT_CHANNEL_MSG_EXIT 12
#define MQXT_CHANNEL_SEND_EXIT 13
#define MQXT_CHANNEL_RCV_EXIT 14
#define MQXT_CHANNEL_MSG_RETRY_EXIT 15
#define MQXT_CHANNEL_AUTO_DEF_EXIT 16
#define MQXT_CLUSTER_WORKLOAD_EXIT 20
#define MQXT_PUBSUB_ROUTING_EXIT 21
#define MQXT_PUBLISH_EXIT 22
#define MQXT_PRECONNECT_EXIT 23
#define MQCD_VERSION_1 1
#define MQCD_LENGTH_1 984
#define MQCD_VERSION_2 2
#define MQCD_LENGTH_2 1312
#define MQCD_VERSION_3 3
#define MQCD_LENGTH_3 1480
#define MQCD_VERSION_4 4
#define MQCD_LENGTH_4 1568
#define MQCD_VERSION_5 5
#define MQCD_LENGTH_5 1584
#define MQCD_VERSION_6 6
#define MQCD_LENGTH_6 1688
#define MQCD_VERSION_7 7
#define MQCD_LENGTH_7 1792
#define MQCD_VERSION_8 8
#define MQCD_LENGTH_8 1888
#define MQCD_VERSION_9 9
#define MQCD_LENGTH_9 1912
#define MQCD_VERSION_10 10
#define MQCD_LENGTH_10 1920
#define MQCD_VERSION_11 11
#define MQCD_LENGTH_11 1984
#define MQCD_VERSION_12 12
#define MQCD_LENGTH_12 1992
#define MQCD_VERSION_13 13
#define MQCD_LENGTH_13 2000
#define MQCD_CURRENT_VERSION 13
#define MQCD_CURRENT_LENGTH 2000
#define MQCXP_STRUC_ID "CXP "
#define MQCXP_STRUC_ID_ARRAY 'C','X','P',' '
#define MQCXP_VERSION_4 4
#define MQCXP_LENGTH_4 156
#define MQCXP_VERSION_5 5
#define MQCXP_LENGTH_5 160
#define MQCXP_VERSION_6 6
#define MQCXP_LENGTH_6 200
#define MQCXP_VERSION_7 7
#define MQCXP_LENGTH_7 208
#define MQCXP_VERSION_8 8
#define MQCXP_LENGTH_8 224
#define MQCXP_VERSION_9 9
#define MQCXP_LENGTH_9 240
#define MQCXP_CURRENT_VERSION 9
#define MQCXP_CURRENT_LENGTH 240

/* A channel's definition. */
typedef struct tagMQCD {
    MQCHAR20 ChannelName;
    MQLONG Version;
    MQLONG ChannelType;
    MQLONG TransportType;
    MQCHAR64 Desc;
    MQCHAR48 QMgrName;
    MQCHAR48 XmitQName;
    MQCHAR20 ShortConnectionName;
    MQCHAR20 MCAName;
    MQCHAR8 ModeName;
    MQCHAR64 TpName;
    MQLONG BatchSize;
    MQLONG DiscInterval;
    MQLONG ShortRetryCount;
    MQLONG ShortRetryInterval;
    MQLONG LongRetryCount;
    MQLONG LongRetryInterval;
    MQCHAR128 SecurityExit;
    MQCHAR128 MsgExit;
    MQCHAR128 SendExit;
    MQCHAR128 ReceiveExit;
    MQLONG SeqNumberWrap;
    MQLONG MaxMsgLength;
    MQLONG PutAuthority;
    MQLONG DataConversion;
    MQCHAR32 SecurityUserData;
    MQCHAR32 MsgUserData;
    MQCHAR32 SendUserData;
    MQCHAR32 ReceiveUserData;
    MQCHAR12 UserIdentifier;
    MQCHAR12 Password;
    MQCHAR12 MCAUserIdentifier;
    MQLONG MCAType;
    MQCHAR264 ConnectionName;
    MQCHAR12 RemoteUserIdentifier;
    MQCHAR12 RemotePassword;
    MQCHAR128 MsgRetryExit;
    MQCHAR32 MsgRetryUserData;
    MQLONG MsgRetryCount;
    MQLONG MsgRetryInterval;
    MQLONG HeartbeatInterval;
    MQLONG BatchInterval;
    MQLONG NonPersistentMsgSpeed;
    MQLONG StrucLength;
    MQLONG ExitNameLength;
    MQLONG ExitDataLength;
    MQLONG MsgExitsDefined;
    MQLONG SendExitsDefined;
    MQLONG ReceiveExitsDefined;
    MQPTR MsgExitPtr;
    MQPTR MsgUserDataPtr;
    MQPTR SendExitPtr;
    MQPTR SendUserDataPtr;
    MQPTR ReceiveExitPtr;
    MQPTR ReceiveUserDataPtr;
    MQPTR ClusterPtr;
    MQLONG ClustersDefined;
    MQLONG NetworkPriority;
    MQLONG LongMCAUserIdLength;
    MQLONG LongRemoteUserIdLength;
    MQPTR LongMCAUserIdPtr;
    MQPTR LongRemoteUserIdPtr;
    MQBYTE40 MCASecurityId;
    MQBYTE40 RemoteSecurityId;
    MQCHAR32 SSLCipherSpec;
    MQPTR SSLPeerNamePtr;
    MQLONG SSLPeerNameLength;
    MQLONG SSLClientAuth;
    MQLONG KeepAliveInterval;
    MQCHAR48 LocalAddress;
    MQLONG BatchHeartbeat;
    MQLONG HdrCompList[2];
    MQLONG MsgCompList[16];
    MQLONG CLWLChannelRank;
    MQLONG CLWLChannelPriority;
    MQLONG CLWLChannelWeight;
    MQLONG ChannelMonitoring;
    MQLONG ChannelStatistics;
    MQLONG SharingConversations;
    MQLONG PropertyControl;
    MQLONG MaxInstances;
    MQLONG MaxInstancesPerClient;
    MQLONG ClientChannelWeight;
    MQLONG ConnectionAffinity;
    MQLONG BatchDataLimit;
    MQLONG UseDLQ;
    MQLONG DefReconnect;
    MQCHAR64 CertificateLabel;
    MQLONG SPLProtection;
    MQBYTE4 Reserved;
    MQLONG QuantumSafeAlgorithm;
    MQLONG QuantumSafeRequired;
} MQCD, *PMQCD, **PPMQCD;
#define MQCD_DEFAULT {'\0'}, 6, 1, 1, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, 50, 6000, 10, 60, 999999999, 1200, {'\0'}, {'\0'}, {'\0'}, {'\0'}, 999999999, 4194304, 1, 0, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, 1, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, 10, 1000, 300, 0, 2, 2000, 128, 32, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, 0, NULL, NULL, {'\0'}, {'\0'}, {'\0'}, NULL, 0, 0, -1, {'\0'}, 0, {0, -1}, {0, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1}, 0, 0, 50, 0, 0, 10, 0, 999999999, 999999999, 0, 1, 5000, 2, 0, {'\0'}, 0, {'\0'}, 0, 0
#define MQCD_CLIENT_CONN_DEFAULT {'\0'}, 6, 6, 2, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, 50, 6000, 10, 60, 999999999, 1200, {'\0'}, {'\0'}, {'\0'}, {'\0'}, 999999999, 4194304, 1, 0, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, 1, {'\0'}, {'\0'}, {'\0'}, {'\0'}, {'\0'}, 10, 1000, 1, 0, 2, 2000, 128, 32, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, 0, NULL, NULL, {'\0'}, {'\0'}, {'\0'}, NULL, 0, 0, -1, {'\0'}, 0, {0, -1}, {0, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1}, 0, 0, 50, 0, 0, 10, 0, 999999999, 999999999, 0, 1, 5000, 2, 0, {'\0'}, 0, {'\0'}, 0, 0

/* Why a channel exit is called, and its answer. */
typedef struct tagMQCXP {
    MQCHAR4 StrucId;
    MQLONG Version;
    MQLONG ExitId;
    MQLONG ExitReason;
    MQLONG ExitResponse;
    MQLONG ExitResponse2;
    MQLONG Feedback;
    MQLONG MaxSegmentLength;
    MQBYTE16 ExitUserArea;
    MQCHAR32 ExitData;
    MQLONG MsgRetryCount;
    MQLONG MsgRetryInterval;
    MQLONG MsgRetryReason;
    MQLONG HeaderLength;
    MQCHAR48 PartnerName;
    MQLONG FAPLevel;
    MQLONG CapabilityFlags;
    MQLONG ExitNumber;
    MQLONG ExitSpace;
    MQCHAR12 SSLCertUserid;
    MQLONG SSLRemCertIssNameLength;
    MQPTR SSLRemCertIssNamePtr;
    PMQCSP SecurityParms;
    MQLONG CurHdrCompression;
    MQLONG CurMsgCompression;
    MQHCONN Hconn;
    MQBOOL SharingConversations;
    MQLONG MCAUserSource;
    MQPTR pEntryPoints;
    MQCHAR4 RemoteProduct;
    MQCHAR8 RemoteVersion;
} MQCXP, *PMQCXP, **PPMQCXP;
#define MQCXP_DEFAULT {'C','X','P',' '}, 4, 0, 0, 0, 0, 0, 0, {'\0'}, {'\0'}, 0, 0, 0, 0, {'\0'}, 0, 0, 0, 0, {'\0'}, 0, NULL, NULL, 0, 0, 0, 0, 0, NULL, {'\0'}, {'\0'}

typedef void MQ_CHANNEL_EXIT(PMQVOID ChannelExitParms, PMQVOID ChannelDefinition, PMQLONG DataLength,
    PMQLONG AgentBufferLength, PMQVOID AgentBuffer, PMQLONG ExitBufferLength, PMQPTR ExitBufferAddr);
typedef MQ_CHANNEL_EXIT *PMQ_CHANNEL_EXIT;

#ifdef __cplusplus
}
#endif
#endif
