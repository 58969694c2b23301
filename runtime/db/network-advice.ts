/** Why a server was not reached, by the system's code. */
export const NETWORK_ADVICE = {
  ECONNREFUSED: 'nothing is listening there. Check that the server is running, and the host and port.',
  ENOTFOUND: 'the host name is not known.',
  EAI_AGAIN: 'the host name could not be looked up.',
  ETIMEDOUT: 'the server did not answer in time.',
};
